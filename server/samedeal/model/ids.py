"""Random names for things. Ids and codes leave out the letters that people misread."""

import secrets

_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_MOODS = (
    "Amber Bold Brave Bright Calm Clever Cosy Dapper Eager Gentle Golden Happy Jolly Keen Kind Lively "
    "Lucky Mellow Merry Nimble Plucky Quiet Rapid Rosy Silver Snowy Steady Sunny Swift Velvet Wise Witty"
)
_ANIMALS = (
    "Badger Beaver Crane Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Ibis Koala Lark Lemur Llama "
    "Lynx Magpie Marten Moose Newt Otter Owl Panda Penguin Puffin Robin Seal Tapir Tiger Walrus Wren"
)


def new_id(length: int = 12) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def new_race_code() -> str:
    return new_id(8).upper()


def new_seed() -> str:
    return secrets.token_hex(16)


def friendly_name() -> str:
    return f"{secrets.choice(_MOODS.split())} {secrets.choice(_ANIMALS.split())}"
