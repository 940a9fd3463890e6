package dev.offstage.kinematic.verify;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Something for a random player to do, with the particulars left to a seed. It is turned into a command against the game
 * as it then stands, so any list of moves can be played, and a failing list can be shrunk freely.
 */
public record Move(Kind kind, long seed) {
    /** The kinds of move, simplest first, each with how often it is made. */
    public enum Kind {
        RUN(20),
        STEP(10),
        FOCUS(12),
        PIN(6),
        FORGET(2),
        AIM(6),
        RECIPE(3),
        PLACE_LINE(5),
        PLACE_MACHINE(3),
        PLACE_FAN(1),
        PLACE_PORTAL(1),
        PLACE_DOOR(1),
        MOVE(2),
        TURN(1),
        SET(3),
        REMOVE(3),
        FLICK(4),
        SLEEP(3),
        REWIND(4),
        UNDO(1),
        REDO(5),
        BRANCH(1);

        private final int weight;

        Kind(int weight) {
            this.weight = weight;
        }

        public int weight() {
            return weight;
        }
    }

    public static Move random(SplittableRandom random) {
        List<Kind> urn = Stream.of(Kind.values())
                .flatMap(kind -> Collections.nCopies(kind.weight, kind).stream())
                .toList();
        return new Move(urn.get(random.nextInt(urn.size())), random.nextLong());
    }
}
