GM, OWNER = {"gm"}, {"owner"}
INSIDERS = GM | OWNER
MEMBERS = INSIDERS | {"fellow"}
USERS = MEMBERS | {"stranger"}
EVERYONE = USERS | {"anonymous"}
