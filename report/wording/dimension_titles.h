#pragma once

#include "kinematics/anthropometry/dimensions.h"

namespace crewfit {

/// What a reader is shown for each of `dimension_names`.
// clang-format off
constexpr std::array<std::string_view, dimension_count> dimension_titles{
    "abdominal depth, sitting", "shoulder height", "shoulder to radiale length", "ankle circumference",
    "armpit height", "ball of foot circumference", "heel to ball of foot length", "biacromial breadth",
    "biceps circumference, flexed", "bicristal breadth", "shoulder breadth (bideltoid)",
    "ankle breadth (bimalleolar)", "bitragion chin arc", "bitragion submandibular arc", "face breadth (bizygomatic)",
    "buttock circumference", "buttock depth", "buttock height", "buttock-knee length", "buttock-popliteal length",
    "calf circumference", "cervicale height", "chest breadth", "chest circumference", "chest depth", "chest height",
    "crotch height", "crotch length, from the navel", "crotch length, posterior", "ear breadth", "ear length",
    "ear protrusion", "elbow rest height", "eye height, sitting", "foot breadth", "foot length",
    "elbow to grip length", "forearm circumference, flexed", "forearm-forearm breadth", "forearm-hand length",
    "functional leg length", "hand breadth", "hand circumference", "hand length", "head breadth",
    "head circumference", "head length", "heel-ankle circumference", "heel breadth", "hip breadth",
    "hip breadth, sitting", "iliac crest height", "interpupillary breadth", "back width (interscye I)",
    "back width (interscye II)", "knee height, standing", "knee height, sitting", "lateral femoral epicondyle height",
    "ankle height (lateral malleolus)", "lower thigh circumference", "face length (menton-sellion)",
    "neck circumference", "neck circumference, base", "overhead fingertip reach, sitting", "palm length",
    "popliteal height", "forearm length (radiale-stylion)", "shoulder circumference", "shoulder-elbow length",
    "shoulder length", "sitting height", "sleeve length, spine to wrist", "sleeve outseam", "span", "stature",
    "suprasternale height", "tenth rib height", "thigh circumference", "thigh clearance", "thumb-tip reach",
    "tibial height", "tragion to top of head", "trochanterion height", "vertical trunk circumference",
    "waist back length", "waist breadth", "waist circumference", "waist depth", "waist front length, sitting",
    "waist height, at the navel", "weight", "wrist circumference", "wrist height"};
// clang-format on

}  // namespace crewfit
