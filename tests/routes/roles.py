"""Who tries each route. A "holder" has opened a share link, and a "guest" is a fellow player."""

GM, OWNER, ADMIN, GUEST = {"gm"}, {"owner"}, {"admin"}, {"guest"}
INSIDERS = GM | OWNER
MEMBERS = INSIDERS | {"fellow"} | GUEST
USERS = MEMBERS | {"stranger"} | ADMIN
ACCOUNTS = USERS - GUEST
# The disabled account is the owner's, logged in before it was disabled.
EVERYONE = USERS | {"anonymous", "holder", "disabled"}
