"""Times two players in turn, and prints their medians: race.py C_PLAYER OTHER_PLAYER...

A player answers each line that holds a frame's number with one that holds the milliseconds that
the frame took. At the end of its input it writes its last frame's pixels.
"""

import statistics
import subprocess
import sys

# A turn opens with an untimed frame, which takes the caches back.
ROUNDS, FRAMES_PER_TURN = 60, 4
# A blank picture has one or two.
FEWEST_BYTE_VALUES = 40


def time_frame(player: subprocess.Popen[bytes], frame: int) -> float:
    assert player.stdin and player.stdout
    player.stdin.write(b"%d\n" % frame)
    return float(player.stdout.readline())


players = [
    subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
    for command in (sys.argv[2:], sys.argv[1:2])
]
samples: list[list[float]] = [[], []]
for first in range(0, ROUNDS * FRAMES_PER_TURN, FRAMES_PER_TURN):
    for player, times in zip(players, samples, strict=True):
        times += [time_frame(player, first + n) for n in range(FRAMES_PER_TURN)][1:]

theirs, from_c = (player.communicate()[0] for player in players)
if (
    any(player.returncode for player in players)
    or theirs != from_c
    or len(set(from_c)) < FEWEST_BYTE_VALUES
):
    sys.exit("A player failed, or the pictures disagree.")
print(*map(statistics.median, samples))
