"""The thirteen maneuvers: the movement, the defenses and the spare actions that each allows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.character.postures import POSTURES, Posture
from rules.core.text import NO_TEXT, Text
from rules.weapons.ammunition import ACTIONS_IN_A_TURN

Movement = Literal["none", "step", "half", "forward", "full"]

DEFENSES = ("dodge", "parry", "block")
MOST_AIM_BONUS = 2
MOST_EVALUATE_BONUS = 3
# A sweep takes both attack actions.
ACTIONS_AFTER_A_SWEEP = 1


@dataclass(frozen=True)
class Maneuver:
    id: str
    name: Text
    movement: Movement
    description: Text
    defenses: tuple[str, ...] = DEFENSES
    # How many of the turn's three actions it leaves for reloading or for putting out a fire.
    actions: int = 0
    # The first is the usual one.
    options: Mapping[str, Text] = field(default_factory=dict)
    attacks: bool = False
    retreats: bool = True

    def option_name(self, option: str) -> Text:
        """Return an option's short name, without the explanation after its colon."""
        words = self.options.get(option, NO_TEXT)
        return Text(words.en.partition(":")[0], words.es.partition(":")[0])


_MANEUVERS = (
    Maneuver(
        "attack",
        Text("Attack", "Atacar"),
        "step",
        Text("One attack, before or after the Step.", "Un ataque, antes o después del Paso."),
        actions=2,
        attacks=True,
    ),
    Maneuver(
        "all_out_attack",
        Text("All-Out Attack", "Ataque Total"),
        "forward",
        Text(
            "Gives up every defense until the next turn, for a better attack.",
            "Renuncia a toda defensa hasta el próximo turno a cambio de un ataque mejor.",
        ),
        defenses=(),
        options={
            "determined": Text(
                "Determined: +4 in melee, +1 at range", "Decidido: +4 de cerca, +1 a distancia"
            ),
            "double": Text(
                "Double: two melee attacks, −4 with the off hand",
                "Doble: dos ataques de cerca, −4 con la otra mano",
            ),
            "feint": Text("Feint, then a melee attack", "Finta y ataque de cerca seguidos"),
            "strong": Text(
                "Strong: +2 melee damage, or +1 a die", "Fuerte: +2 al daño de cerca, o +1 por dado"
            ),
            "suppression": Text(
                "Suppression fire: the whole magazine, with Burst 5+",
                "Fuego de Supresión: todo el cargador, con Ráfaga 5+",
            ),
        },
        attacks=True,
        retreats=False,
    ),
    Maneuver(
        "move_and_attack",
        Text("Move and Attack", "Moverse y Atacar"),
        "full",
        Text(
            "−4 to a melee attack unless it is a charge, −2 at range, and −2 to avoid obstacles. "
            "No retreat.",
            "−4 al atacar de cerca salvo en una Carga, −2 a distancia y −2 para sortear "
            "obstáculos. Sin Retroceder.",
        ),
        defenses=("dodge", "block"),
        options={"running": Text("On the run", "A la carrera"), "charge": Text("Charge", "Carga")},
        attacks=True,
        retreats=False,
    ),
    Maneuver(
        "aim",
        Text("Aim", "Apuntar"),
        "step",
        Text(
            "The next shot gets the weapon's Accuracy, +1 after two turns and +2 after three. "
            "Defending loses it, and so does injury without a Will roll.",
            "El siguiente disparo suma la Precisión del arma, +1 tras dos turnos y +2 tras tres. "
            "Se pierde al defenderse, y al ser herido si falla una tirada de Vol.",
        ),
        options={
            "free": Text("Unsupported", "A pulso"),
            "braced": Text("Braced in two hands: no Step", "Arma fija a dos manos: sin Paso"),
        },
    ),
    Maneuver(
        "evaluate",
        Text("Evaluate", "Evaluar"),
        "step",
        Text(
            "Each turn adds 1 to the next melee attack on that foe, up to +3.",
            "Cada turno suma 1 al siguiente ataque de cerca contra ese rival, hasta +3.",
        ),
    ),
    Maneuver(
        "feint",
        Text("Feint", "Fintar"),
        "step",
        Text(
            "A Quick Contest, whose margin comes off the foe's defense against your attack next "
            "turn. Parrying with an unbalanced weapon meanwhile costs you that attack.",
            "Un Enfrentamiento Rápido, cuyo margen se resta a la defensa del rival contra tu "
            "ataque del próximo turno. Parar entretanto con un arma No Equilibrada te cuesta ese "
            "ataque.",
        ),
    ),
    Maneuver(
        "all_out_defense",
        Text("All-Out Defense", "Defensa Total"),
        "step",
        Text(
            "A better defense until the next turn. With +2 to Dodge, up to half of Move.",
            "Una defensa mejor hasta el próximo turno. Con +2 a Esquiva, hasta medio Mov.",
        ),
        options={
            "dodge": Text("Increased: +2 to Dodge", "Aumentada: +2 a Esquiva"),
            "parry": Text("Increased: +2 to Parry", "Aumentada: +2 a Parada"),
            "block": Text("Increased: +2 to Block", "Aumentada: +2 a Bloqueo"),
            "double": Text(
                "Double: two different defenses against an attack",
                "Doble: dos defensas distintas contra un ataque",
            ),
        },
    ),
    Maneuver(
        "move",
        Text("Move", "Moverse"),
        "full",
        Text(
            "A second Move in a row is a sprint, which goes a fifth farther.",
            "Moverse dos turnos seguidos es Esprintar, que avanza un quinto más.",
        ),
        actions=2,
    ),
    Maneuver(
        "change_posture",
        Text("Change Posture", "Cambiar Postura"),
        "none",
        Text(
            "A low posture hampers melee attacks, defenses and movement.",
            "Una postura baja estorba al atacar de cerca, al defenderse y al moverse.",
        ),
        options={id: posture.name for id, posture in POSTURES.items()},
    ),
    Maneuver(
        "ready",
        Text("Ready", "Preparar"),
        "step",
        Text(
            "Draw or pick up a weapon, reload, or handle something such as a door.",
            "Sacar o recoger un arma, recargar o manejar algo, como una puerta.",
        ),
        actions=ACTIONS_IN_A_TURN,
    ),
    Maneuver(
        "concentrate",
        Text("Concentrate", "Concentrarse"),
        "step",
        Text(
            "A turn of mental work. Defending or injury breaks it without a Will roll.",
            "Un turno de esfuerzo mental. Defenderse o ser herido lo rompe si falla una tirada "
            "de Vol.",
        ),
    ),
    Maneuver(
        "wait",
        Text("Wait", "Esperar"),
        "none",
        Text(
            "Name an event, and the maneuver to take when it happens. Defending meanwhile turns "
            "an All-Out Attack into an Attack.",
            "Anuncia un suceso y la maniobra que harás cuando ocurra. Defenderte entretanto deja "
            "un Ataque Total en Atacar.",
        ),
    ),
    Maneuver(
        "do_nothing",
        Text("Do Nothing", "No Hacer Nada"),
        "none",
        Text(
            "The only choice while stunned, when defenses are at −4.",
            "La única opción estando conmocionado, con −4 a las defensas.",
        ),
    ),
)

_CAN_BE_WAITED_FOR = ("attack", "all_out_attack", "move_and_attack", "feint", "move", "ready")

MANEUVERS = {maneuver.id: maneuver for maneuver in _MANEUVERS}
_WAIT_OPTIONS = {id: MANEUVERS[id].name for id in _CAN_BE_WAITED_FOR}
MANEUVERS["wait"] = replace(MANEUVERS["wait"], options=_WAIT_OPTIONS)


def step_length(move: int) -> int:
    return max(-(-move // 10), 1)


def sprint_length(move: int) -> int:
    return move + max(move // 5, 1)


def movement(maneuver: Maneuver, option: str) -> Movement:
    """Return the kind of movement that a maneuver allows with this option."""
    exceptions: dict[tuple[str, str], Movement] = {
        ("aim", "braced"): "none",
        ("all_out_defense", "dodge"): "half",
    }
    return exceptions.get((maneuver.id, option), maneuver.movement)


def metres(kind: Movement, move: int, posture: Posture, sprinting: bool = False) -> int:
    """Return how far a kind of movement goes, for a Move score and a posture."""
    move = posture.move(move)
    if kind == "none" or not move:
        return 0
    if kind == "full":
        return sprint_length(move) if sprinting and posture.id == "standing" else move
    return step_length(move) if kind == "step" else max(move // 2, step_length(move))
