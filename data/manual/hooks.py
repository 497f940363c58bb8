"""What MkDocs does after it has built the manual."""

from pathlib import Path
from typing import Any


def on_post_build(config: Any) -> None:
    """Turns the search index into a script, since a page that is opened from the disk may not fetch files."""
    index = Path(config["site_dir"], "search/search_index.json")
    index.with_suffix(".js").write_text(f"searchPages({index.read_text(encoding='utf-8')});", encoding="utf-8")
    index.unlink()
