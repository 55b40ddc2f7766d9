"""What the local web apps share: how they are guarded, how they answer and how they are served."""

from house.web.exchange import attachment, json_body
from house.web.guard import guarded_app
from house.web.serving import LOOPBACK, address, listen, serve

__all__ = ["LOOPBACK", "address", "attachment", "guarded_app", "json_body", "listen", "serve"]
