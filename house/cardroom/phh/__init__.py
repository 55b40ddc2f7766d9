"""Hand histories in the PHH format. See docs/hand-histories.md."""

from house.cardroom.phh.replay import Mismatch, Report, replay_file, replay_text
from house.cardroom.phh.write import write_hand

__all__ = ["Mismatch", "Report", "replay_file", "replay_text", "write_hand"]
