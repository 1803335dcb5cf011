"""What the studio needs of the server. Its routes, under `/v1/studio/`, are for it alone, and may change."""
