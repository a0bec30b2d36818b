"""The read-only web page of `listcrawl serve`."""
