"""What a combatant can roll, and with which weapon, in a fight or out of one."""
