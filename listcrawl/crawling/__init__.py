"""What the spiders are built from, apart from the components that Scrapy loads."""
