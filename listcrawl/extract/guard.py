from listcrawl.options import Limits


def tamed(markup: bytes, limits: Limits) -> bytes:
    return markup
