"""How hard players find a panel: what is measured of it, and the fitted model that weighs that."""
