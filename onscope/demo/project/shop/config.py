from configparser import ConfigParser
from pathlib import Path

ROOT = Path(__file__).parent.parent


def setting(key):
    parser = ConfigParser()
    parser.read(ROOT / "settings.ini")
    return parser["shop"][key]
