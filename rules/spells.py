"""Colleges and power sources. An entry names them in one language, but the usual ones have two."""

from rules.text import Text, fold

_USUAL = (
    Text("Air", "Aire"),
    Text("Animal", "Animales"),
    Text("Body Control", "Control Corporal"),
    Text("Communication & Empathy", "Comunicación y Empatía"),
    Text("Earth", "Tierra"),
    Text("Enchantment", "Encantamiento"),
    Text("Fire", "Fuego"),
    Text("Food", "Comida"),
    Text("Gate", "Portales"),
    Text("Healing", "Curación"),
    Text("Illusion & Creation", "Ilusión y Creación"),
    Text("Knowledge", "Conocimiento"),
    Text("Light & Darkness", "Luz y Oscuridad"),
    Text("Making & Breaking", "Fabricar y Romper"),
    Text("Mind", "Mente"),
    Text("Mind Control", "Control Mental"),
    Text("Movement", "Movimiento"),
    Text("Necromancy", "Nigromancia"),
    Text("Plant", "Plantas"),
    Text("Protection", "Protección"),
    Text("Protection & Warning", "Protección y Alerta"),
    Text("Sound", "Sonido"),
    Text("Water", "Agua"),
    Text("Weather", "Clima"),
    Text("Arcane", "Arcano"),
    Text("Clerical", "Clerical"),
    Text("Divine", "Divino"),
    Text("Druidic", "Druídico"),
)
_BY_SPELLING = {spelling: name for name in _USUAL for spelling in name.spellings}


def college_name(written: str) -> Text:
    """Or that of a power source."""
    return _BY_SPELLING.get(fold(written)) or Text(written)
