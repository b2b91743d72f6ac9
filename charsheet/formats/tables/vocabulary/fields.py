"""What a column can hold: its header in an export, and the other headers that people give it."""

from typing import NamedTuple

from rules.core.text import Text

NOTES, IGNORED = "notes", "ignored"


class Field(NamedTuple):
    """What a column can hold: its header in an export, and other headers that mean it."""

    header: Text
    # Folded. Earlier ones win when two columns claim one field.
    synonyms: str = ""


def _field(en: str, es: str, synonyms: str = "") -> Field:
    return Field(Text(en, es), synonyms)


_COMMON_FIELDS = {
    "name": _field(
        "Name",
        "Nombre",
        "nombre, name, nome, arma, weapon, nombre del arma, weapon name, nome da arma, armas, "
        "weapons, modelo, model, objeto, item, articulo, item name, armadura, armor, armour, "
        "escudo, shield, equipo, equipment, gear, equipamento, hechizo, conjuro, spell, magia, "
        "ventaja, advantage, desventaja, disadvantage, vantagem, desvantagem, tecnica, technique",
    ),
    "name_en": _field(
        "Name in English",
        "Nombre en inglés",
        "english, ingles, en, eng, name en, nombre en, name english, english name, nombre ingles, "
        "en name, original, nombre original",
    ),
    "name_es": _field(
        "Name in Spanish",
        "Nombre en español",
        "spanish, espanol, castellano, es, name es, nombre es, name spanish, spanish name, "
        "nombre espanol, name espanol, es name, nombre en castellano, traduccion",
    ),
    "kind": _field(
        "Kind", "Tipo", "kind, tipo, type, categoria, category, item type, tipo de objeto, clase"
    ),
    "tags": _field("Tags", "Etiquetas"),
    NOTES: _field(
        "Notes",
        "Notas",
        "notas, notes, nota, note, descripcion, description, descricao, observaciones, "
        "observacoes, comentarios, comments, efecto, effect, efeito",
    ),
    "notes_en": _field(
        "Notes in English",
        "Notas en inglés",
        "description en, description english, english description, description in english, "
        "descripcion en, descripcion ingles, descripcion en ingles, notes en",
    ),
    "notes_es": _field(
        "Notes in Spanish",
        "Notas en español",
        "description es, description spanish, spanish description, description in spanish, "
        "descripcion es, descripcion espanol, descripcion en espanol, notes es",
    ),
    # A plain "id" is some other program's, and would match the wrong entries.
    "id": _field("Charsheet id", "Id de Charsheet"),
}
_ITEM_FIELDS = {
    "weight": _field("Weight", "Peso", "peso, weight, wt, wgt, masa, mass, massa"),
    "price": _field(
        "Price", "Precio", "precio, price, preco, coste, costo, cost, custo, valor, value"
    ),
    "integrity": _field(
        "Integrity",
        "Integridad",
        "integridad, integrity, integridade, durabilidad, durability, durabilidade, integ, int",
    ),
    "dr": _field(
        "DR",
        "RD",
        "rd, dr, damage resistance, damage reduction, resistencia al dano, reduccion de dano, "
        "resistencia a dano, reducao de dano, proteccion, protection, protecao, armor points, "
        "puntos de armadura, armor value, armour value, armor rating, valor de armadura, "
        "blindaje, absorcion, soak, av",
    ),
    "places": _field(
        "Places",
        "Zonas",
        "zonas, places, locations, location, localizaciones, localizacion, zona, covers, cubre, "
        "coverage, cobertura, protege, protects, partes, parte, partes del cuerpo, body parts, "
        "body part, hit locations, hit location, ubicacion, ubicaciones, local, locais, "
        "localizacao, zonas cubiertas, areas, slot",
    ),
    # From other games. For armor it is not DR, but for a shield it is read as the shield bonus.
    "armor_class": _field(
        "Armor class",
        "Clase de armadura",
        "ca, ac, armour class, classe de armadura, ac bonus, armor bonus, armor shield bonus, "
        "bonus na defesa, bonificador de ca, bono de armadura, bonificador de armadura",
    ),
    "shield_bonus": _field(
        "Shield bonus",
        "GdC",
        "gdc, shield bonus, db, bd, defense bonus, block bonus, bono de escudo, bono de defensa, "
        "bonificador de defensa, bono de bloqueo, bloqueo, block, bloqueio",
    ),
}
_WEAPON_FIELDS = {
    "damage": _field(
        "Damage",
        "Daño",
        "dano, damage, danio, dmg, dam, dano base, base damage, dado de dano, dados de dano, "
        "damage dice, damage die, damage roll, dano m, damage m, dmg m, dado, dados, dice, die",
    ),
    "damage_type": _field(
        "Damage type",
        "Tipo de daño",
        "tipo de dano, damage type, damagetype, dano tipo, tipo dano, dmg type",
    ),
    "quality": _field(
        "Quality",
        "Nivel",
        "nivel, quality, calidad, qualidade, nivel de calidad, quality level, level, niv, nv, "
        "lvl, tier",
    ),
    "material": _field(
        "Material", "Material", "material, calibre, caliber, tecnologia, technology, materiales"
    ),
    "length": _field(
        "Length", "Longitud", "longitud, longitud del arma, length, comprimento, largo, long, len"
    ),
    "max_range": _field(
        "Max range",
        "Alcance Máximo",
        "alcance maximo, max range, maximum range, alcance max, alc max, range max, rango maximo, "
        "distancia maxima, alcance largo, long range, range long, alcance, range, rango, "
        "distancia, dist, distance, alc, rng",
    ),
    "reach": _field("Reach", "Alcance CC"),
    "magazine": _field(
        "Magazine",
        "Cargador",
        "cargador, magazine, mag, shots, disparos, capacidad, capacity, clip, carg, tiros, "
        "magazine size, mag size, rounds, balas, ammo capacity, carregador, capacidade, pente",
    ),
    "ammunition": _field(
        "Ammunition type",
        "Tipo de munición",
        "municion, ammunition, ammo, mun, municiones, municao, tipo de municion, ammo type",
    ),
    "reload": _field("Reload", "Recarga"),
    "accuracy": _field("Accuracy", "Precisión", "precision, accuracy, precisao, acc, prec"),
    "rate_of_fire": _field(
        "Rate of fire",
        "Cadencia de fuego",
        "cdf, rof, cadencia, cadencia de fuego, rate of fire, cdt, cadencia de tiro, rafaga, burst",
    ),
    "piercing": _field(
        "Armor piercing",
        "Penetración",
        "pa, ap, penetracion, penetracion de armadura, perforacion, armor piercing, "
        "armour piercing, penetration, penetracao, pen",
    ),
    "parry": _field("Parry", "Parada", "parada, parry, aparar"),
    "minimum_st": _field(
        "Minimum ST",
        "Fuerza mínima",
        "fuerza minima, fue min, fuemin, fue minima, fuerza min, min st, minimum st, min str, "
        "min strength, minimum strength, st min, forca minima, st, fue, fuerza, str, strength, "
        "forca",
    ),
    "skill": _field("Skill", "Habilidad", "habilidad, skill, pericia, habilidade, hab"),
    "hands": _field("Hands", "Manos", "manos, hands, maos, empunadura, empunhadura, handedness"),
    "mode": _field("Mode", "Modo", "modo, mode, uso, use"),
    "properties": _field(
        "Properties",
        "Propiedades",
        "propiedades, properties, propriedades, propiedad, property, caracteristicas, rasgos, "
        "traits, weapon traits, weapon properties, cualidades, qualities, props, "
        "propiedades especiales, special properties, especial, special",
    ),
}
_SKILL_FIELDS = {
    "specialization": _field(
        "Specialization",
        "Especialización",
        "specialty, speciality, specialisation, especialidad, especializacao",
    ),
    "attribute": _field(
        "Attribute",
        "Atributo",
        "atributo, attribute, attr, atr, atrib, caracteristica, characteristic, ability, stat, "
        "atributo base, base attribute, based on",
    ),
    "difficulty": _field(
        "Difficulty", "Dificultad", "dificultad, difficulty, dificuldade, dif, diff, dific"
    ),
    "defaults": _field(
        "Defaults",
        "Por defecto",
        "defaults, default, por defecto, defecto, valor por defecto, valores por defecto, "
        "predeterminado, pre definido, predefinido, sin entrenar, untrained",
    ),
    "college": _field(
        "College", "Escuela", "college, colleges, escuela, escuelas, colegio, school, escola"
    ),
    "casting_cost": _field(
        "Cost to cast",
        "Coste de lanzamiento",
        "casting cost, cast cost, energy, energia, energy cost, coste de energia, fp cost, "
        "coste en pf, coste pf, pf, fp, mana",
    ),
    "maintenance_cost": _field(
        "Cost to maintain",
        "Coste de mantenimiento",
        "maintenance, maintenance cost, maintain, upkeep, mantenimiento, mantener, manutencao",
    ),
    "casting_time": _field(
        "Time to cast",
        "Tiempo de lanzamiento",
        "casting time, cast time, tempo de conjuracao, tempo de execucao, time, tiempo, tempo",
    ),
    "duration": _field("Duration", "Duración", "duracion, duration, duracao"),
    "spell_class": _field("Spell class", "Clase de hechizo", "class"),
    "resist": _field("Resisted by", "Se resiste con", "resist, resisted, resistido por"),
    "power_source": _field("Power source", "Fuente de poder"),
}
_OTHER_FIELDS = {
    "cost": _field(
        "Cost",
        "Coste",
        "puntos, points, pontos, pts, point cost, coste en puntos, costo en puntos, "
        "custo em pontos, cost points, coste puntos, base cost, coste base",
    ),
    "cost_per_level": _field(
        "Cost per level",
        "Coste por nivel",
        "cost level, coste nivel, costo por nivel, custo por nivel, points per level, "
        "puntos por nivel, per level, por nivel, points level, puntos nivel",
    ),
    "max_level": _field(
        "Highest level",
        "Nivel máximo",
        "max level, max levels, maximum level, nivel max, levels, niveles, niveis, leveled",
    ),
    "control": _field(
        "Control number", "Número de control", "self control, autocontrol, autocontrole, control"
    ),
    "applies_to": _field("Applies to", "Se aplica a"),
    "takes_number": _field("Has a number", "Lleva número"),
}

FIELDS = {**_COMMON_FIELDS, **_ITEM_FIELDS, **_WEAPON_FIELDS, **_SKILL_FIELDS, **_OTHER_FIELDS}
# What a table of any kind may have a column for.
COMMON = tuple(_COMMON_FIELDS)
