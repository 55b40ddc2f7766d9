"""Work done off the screen's thread, so that no frame waits for it."""

from house.jobs import Job

__all__ = ["Job"]
