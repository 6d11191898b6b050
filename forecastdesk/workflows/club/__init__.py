"""Running a club: the secretary's side, the member's, and the folder between them."""
