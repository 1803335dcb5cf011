"""The checker and the player in JavaScript, and the pages that hold them."""
