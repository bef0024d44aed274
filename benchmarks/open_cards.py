"""A playout of the real cards. It lives here because no computer player may see a `State`."""

from danish.engine.state import State
from danish.players.model import Model, model_of
from danish.players.playout import Playout


def playout_of(state: State, model: Model | None = None) -> Playout:
    public, model = state.public, model or model_of(state.public.rules)
    hands = [model.pack(hand) for hand in state.hands]
    down = [
        tuple(model.card[cards[slot]] for slot in seat.down)
        for cards, seat in zip(state.down, public.seats, strict=True)
    ]
    stock = [model.card[card] for card in reversed(state.stock)]
    return Playout(model, public, hands, down, stock)
