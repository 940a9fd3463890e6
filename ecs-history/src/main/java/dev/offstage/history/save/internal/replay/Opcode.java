package dev.offstage.history.save.internal.replay;

/** The numbers that the steps of a block begin with. */
final class Opcode {
    static final int TICKS = 0;
    static final int DELTA = 1;
    static final int TICK_WITH_COMMANDS = 2;
    static final int EDIT = 3;
    static final int EDIT_THAT_THROWS = 4;
    static final int FIELD = 5;
    static final int CHECK = 6;
    static final int PRELUDE = 7;

    private Opcode() {}
}
