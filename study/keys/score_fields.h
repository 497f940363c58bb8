#pragma once

#include "study/keys/read_fields.h"

// The keys of a member's work, and of checks by the ergonomists' methods.
namespace crewfit {

Work read_work(const JsonReader& in);
Json work_json(const Work& work);

/// Those that such a check may have, besides the keys of every check.
std::vector<std::string> score_keys(CheckKind method);
void read_score(const JsonReader& in, CheckSpec& check);
void add_score(Json& out, const CheckSpec& check);

/// What a new check asks.
double usual_limit(CheckKind method);

}  // namespace crewfit
