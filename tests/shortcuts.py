"""Work that a test on SimCord can skip without the bot seeing a difference.

Benchmarks do not take these shortcuts. SimCord's version is pinned, so its internals hold still.
"""

import pickle
import shutil
from importlib import import_module
from types import SimpleNamespace

import simcord
from discord import app_commands
from simcord import components, gateway, results
from simcord.backend import serializers
from simcord.http import router

from danish.app import DanishBot
from danish.engine import FACE
from danish.players import WorkerPool
from danish.render.cards import emoji_name
from danish.storage import connection, files, store


def quick_copy(value):
    """Several times as fast as `copy.deepcopy`."""
    return pickle.loads(pickle.dumps(value))


def speed_up_simcord(monkeypatch):
    for module in (components, results, serializers):
        monkeypatch.setattr(module, "deepcopy", quick_copy)
    for module in (gateway, router):
        monkeypatch.setattr(module, "copy", SimpleNamespace(deepcopy=quick_copy))
    # Seconds between looks at a bot that has a callback due.
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.004)


def prepare_commands_once(monkeypatch):
    """Each start would run the cogs' modules again, and translate every command for each locale."""

    async def load_extension(bot, name):
        await import_module(name).setup(bot)

    def remembered(translate):
        async def payload(command, tree, translator):
            key = pickle.dumps(command.to_dict(tree))
            if key not in payloads:
                payloads[key] = await translate(command, tree, translator)
            return payloads[key]

        return payload

    payloads = {}
    monkeypatch.setattr(DanishBot, "load_extension", load_extension)
    for kind in (app_commands.Command, app_commands.Group):
        monkeypatch.setattr(kind, "get_translated_payload", remembered(kind.get_translated_payload))


def think_in_threads(monkeypatch):
    """Starting a worker costs more than most tests. tests/players and tests/wire start them."""
    monkeypatch.setattr(WorkerPool, "_call", lambda _, question: quick_copy(quick_copy(question)()))


def skip_disk_syncs(monkeypatch):
    """They guard against a power cut. tests/storage and tests/wire keep them."""

    def make_durable(db):
        connection.make_durable(db)
        db.execute("PRAGMA synchronous = OFF")

    for module in (files, store):
        monkeypatch.setattr(module, "make_durable", make_durable)


def already_installed(env, empty_database):
    """Leave what the bot's first start would have made: its database, and its card emojis."""
    if not env.bot.config.database.exists():
        shutil.copy(empty_database, env.bot.config.database)
    for card in (*FACE, None):
        env.backend.create_application_emoji(emoji_name(card))
