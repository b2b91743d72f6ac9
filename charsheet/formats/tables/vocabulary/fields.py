"""What a column can hold, and the headers that people give it in each language."""

from charsheet.formats.tables.vocabulary.words import first_words
from rules.core.text import Text

NOTES, IGNORED = "notes", "ignored"

# Portuguese headers are among the Spanish. Earlier ones win when two columns claim a field.
_COMMON_FIELDS = {
    "name": Text(
        "Name, weapon, weapon name, weapons, model, item, item name, armor, armour, shield, "
        "equipment, gear, accessory, spell, advantage, disadvantage, technique",
        "Nombre, nome, arma, nombre del arma, nome da arma, armas, modelo, objeto, item, articulo, "
        "armadura, escudo, equipo, equipamento, accesorio, hechizo, conjuro, magia, ventaja, "
        "desventaja, vantagem, desvantagem, tecnica",
    ),
    "name_en": Text(
        "Name in English, english, en, eng, name en, name english, english name, en name, original",
        "Nombre en inglés, ingles, en, nombre en, nombre ingles, original, nombre original",
    ),
    "name_es": Text(
        "Name in Spanish, spanish, es, name es, name spanish, spanish name, name espanol, es name",
        "Nombre en español, espanol, castellano, es, nombre es, nombre espanol, "
        "nombre en castellano, traduccion",
    ),
    "kind": Text("Kind, type, category, item type", "Tipo, categoria, tipo de objeto, clase"),
    "tags": Text("Tags", "Etiquetas"),
    NOTES: Text(
        "Notes, note, description, comments, effect",
        "Notas, nota, descripcion, descricao, observaciones, observacoes, comentarios, efecto, "
        "efeito",
    ),
    "notes_en": Text(
        "Notes in English, description en, description english, english description, "
        "description in english, notes en",
        "Notas en inglés, descripcion en, descripcion ingles, descripcion en ingles",
    ),
    "notes_es": Text(
        "Notes in Spanish, description es, description spanish, spanish description, "
        "description in spanish, notes es",
        "Notas en español, descripcion es, descripcion espanol, descripcion en espanol",
    ),
    # A plain "id" is some other program's, and would match the wrong entries.
    "id": Text("Charsheet id", "Id de Charsheet"),
}
# What a table of any kind may have a column for.
COMMON = tuple(_COMMON_FIELDS)
FIELDS = _COMMON_FIELDS | {
    "weight": Text("Weight, wt, wgt, mass", "Peso, masa, massa"),
    "price": Text("Price, cost, value", "Precio, preco, coste, costo, custo, valor"),
    "integrity": Text(
        "Integrity, durability, integ, int",
        "Integridad, integridade, durabilidad, durabilidade, integ, int",
    ),
    "dr": Text(
        "DR, damage resistance, damage reduction, protection, armor points, armor value, "
        "armour value, armor rating, soak, absorption, av, prot, defense, defence, def",
        "RD, resistencia al dano, reduccion de dano, resistencia a dano, reducao de dano, "
        "proteccion, protecao, puntos de armadura, valor de armadura, blindaje, absorcion, prot, "
        "defensa, defesa, def",
    ),
    "places": Text(
        "Places, locations, location, covers, coverage, protects, body parts, body part, "
        "hit locations, hit location, areas, slot",
        "Zonas, localizaciones, localizacion, zona, cubre, cobertura, protege, partes, parte, "
        "partes del cuerpo, ubicacion, ubicaciones, local, locais, localizacao, zonas cubiertas",
    ),
    # From other games. For armor it is not DR, but for a shield it is read as the shield bonus.
    "armor_class": Text("Armor class, ac, ac bonus", "Clase de armadura, ca, bonificador de ca"),
    "shield_bonus": Text(
        "Shield bonus, db, block bonus, block",
        "GdC, bd, bono de escudo, bono de bloqueo, bloqueo, bloqueio",
    ),
    "damage": Text(
        "Damage, dmg, dam, base damage, damage dice, damage die, damage roll, damage m, dmg m, "
        "dice, die",
        "Daño, danio, dano base, dado de dano, dados de dano, dano m, dado, dados",
    ),
    "damage_type": Text("Damage type, damagetype, dmg type", "Tipo de daño, dano tipo, tipo dano"),
    "quality": Text(
        "Quality, quality level, level, lvl, tier",
        "Nivel, calidad, qualidade, nivel de calidad, niv, nv",
    ),
    "material": Text("Material, caliber, technology", "Material, calibre, tecnologia, materiales"),
    "length": Text("Length, long, len", "Longitud, longitud del arma, comprimento, largo, long"),
    "max_range": Text(
        "Max range, maximum range, range max, long range, range long, range, distance, dist, rng",
        "Alcance Máximo, alcance max, alc max, rango maximo, distancia maxima, alcance largo, "
        "alcance, rango, distancia, dist, alc",
    ),
    "reach": Text("Reach", "Alcance CC"),
    "magazine": Text(
        "Magazine, mag, shots, capacity, clip, magazine size, mag size, rounds, ammo capacity",
        "Cargador, disparos, capacidad, carg, tiros, balas, carregador, capacidade, pente",
    ),
    "ammunition": Text(
        "Ammunition type, ammunition, ammo, ammo type",
        "Tipo de munición, municion, mun, municiones, municao",
    ),
    "reload": Text("Reload", "Recarga"),
    "accuracy": Text("Accuracy, precision, acc", "Precisión, precisao, prec"),
    "rate_of_fire": Text(
        "Rate of fire, rof, burst",
        "Cadencia de fuego, cdf, cadencia, cdt, cadencia de tiro, rafaga",
    ),
    "piercing": Text(
        "Armor piercing, ap, armour piercing, penetration, armor penetration, pen",
        "Penetración, pa, penetracion de armadura, perforacion, penetracao, pen",
    ),
    "parry": Text("Parry", "Parada, aparar"),
    "minimum_st": Text(
        "Minimum ST, min st, min str, min strength, minimum strength, st min, st, str, strength",
        "Fuerza mínima, fue min, fuemin, fue minima, fuerza min, forca minima, fue, fuerza, forca",
    ),
    "skill": Text("Skill", "Habilidad, pericia, habilidade, hab"),
    "hands": Text("Hands, handedness", "Manos, maos, empunadura, empunhadura"),
    "mode": Text("Mode, use", "Modo, uso"),
    "properties": Text(
        "Properties, property, traits, weapon traits, weapon properties, qualities, props, "
        "special properties, special",
        "Propiedades, propriedades, propiedad, caracteristicas, rasgos, cualidades, "
        "propiedades especiales, especial",
    ),
    "specialization": Text(
        "Specialization, specialty, speciality, specialisation",
        "Especialización, especialidad, especializacao",
    ),
    "attribute": Text(
        "Attribute, attr, characteristic, ability, stat, base attribute, based on",
        "Atributo, atr, atrib, caracteristica, atributo base",
    ),
    "difficulty": Text("Difficulty, diff", "Dificultad, dificuldade, dif, dific"),
    "defaults": Text(
        "Defaults, default, untrained",
        "Por defecto, defecto, valor por defecto, valores por defecto, predeterminado, "
        "pre definido, predefinido, sin entrenar",
    ),
    "college": Text("College, colleges, school", "Escuela, escuelas, colegio, escola"),
    "casting_cost": Text(
        "Cost to cast, casting cost, cast cost, energy, energy cost, fp cost, fp, mana",
        "Coste de lanzamiento, energia, coste de energia, coste en pf, coste pf, pf, mana",
    ),
    "maintenance_cost": Text(
        "Cost to maintain, maintenance, maintenance cost, maintain, upkeep",
        "Coste de mantenimiento, mantenimiento, mantener, manutencao",
    ),
    "casting_time": Text(
        "Time to cast, casting time, cast time, time",
        "Tiempo de lanzamiento, tempo de conjuracao, tempo de execucao, tiempo, tempo",
    ),
    "duration": Text("Duration", "Duración, duracao"),
    "spell_class": Text("Spell class, class", "Clase de hechizo"),
    "resist": Text("Resisted by, resist, resisted", "Se resiste con, resistido por"),
    "power_source": Text("Power source", "Fuente de poder"),
    # Headed plainly "Cost", a column is a price, which a trait reads as its cost.
    "cost": Text(
        "Cost, points, pts, point cost, cost points, base cost",
        "Coste, puntos, pontos, pts, coste en puntos, costo en puntos, custo em pontos, "
        "coste puntos, coste base",
    ),
    "cost_per_level": Text(
        "Cost per level, cost level, points per level, per level, points level",
        "Coste por nivel, coste nivel, costo por nivel, custo por nivel, puntos por nivel, "
        "por nivel, puntos nivel",
    ),
    "max_level": Text(
        "Highest level, max level, max levels, maximum level, levels, leveled",
        "Nivel máximo, nivel max, niveles, niveis",
    ),
    "control": Text(
        "Control number, self control, control",
        "Número de control, autocontrol, autocontrole, control",
    ),
    "use": Text("When used, on use", "Al usarlo, al usar"),
    "does": Text("What it does, bonuses", "Qué hace, bonificadores"),
    "applies_to": Text("Applies to", "Se aplica a"),
    "takes_number": Text("Has a number", "Lleva número"),
}
HEADERS = first_words(FIELDS)
