"""The spiders. Each says which pages to visit; `base.ListSpider` does the rest."""
