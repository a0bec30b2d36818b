"""Where redirects may lead."""

from scrapy import Request, Spider
from scrapy.downloadermiddlewares.redirect import MetaRefreshMiddleware
from scrapy.http import Response

from listcrawl.crawling.problems import Skipped
from listcrawl.crawling.urls import without_login


class StayOnSiteMiddleware:
    """Refuses a redirect to a URL that the `wanted` function in its meta turns down."""

    def process_request(self, request: Request) -> Request | None:
        if "redirect_urls" not in request.meta:
            return None
        if (url := without_login(request.url)) != request.url:
            return request.replace(url=url)
        if (wanted := request.meta.get("wanted")) and not wanted(url):
            raise Skipped("redirected out of bounds")
        return None


class QuickMetaRefreshMiddleware(MetaRefreshMiddleware):
    """Scrapy's decodes every page in full to look at its first 4,096 characters."""

    def process_response(
        self, request: Request, response: Response, spider: Spider | None = None
    ) -> Request | Response:
        if b"refresh" not in response.body[:4096].lower():
            return response
        result = super().process_response(request, response)
        reloads_itself = isinstance(result, Request) and result.url == request.url
        return response if reloads_itself else result
