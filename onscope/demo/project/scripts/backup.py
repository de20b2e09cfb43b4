import shutil
import sys
from pathlib import Path

if __name__ == "__main__":
    orders = Path(__file__).parent.parent / "data"
    print(shutil.make_archive(sys.argv[1].removesuffix(".zip"), "zip", orders))
