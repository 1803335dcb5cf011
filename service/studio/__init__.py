"""The studio's pages, scripts and styles; and the page that plays a pack offline."""
