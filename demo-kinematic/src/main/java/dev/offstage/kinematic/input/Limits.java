package dev.offstage.kinematic.input;

/** The sizes past which input is refused. All are listed in {@code check --help}. */
public final class Limits {
    public static final int FILE_BYTES = 64 << 20;
    /** Of group layers, and of templates built on templates. */
    public static final int NESTING = 64;

    public static final int ROOMS = 20_000;
    /** Factory objects; scenery is bounded by the size of the file. */
    public static final int OBJECTS_PER_ROOM = 10_000;

    /** Of one tile layer or chunk, in a map whose tilesets have walls or mirrors. */
    public static final int CELLS = 4096 * 4096;

    public static final int POINTS_PER_SHAPE = 10_000;
    /** Different resources on one side of a recipe. */
    public static final int RECIPE_TERMS = 16;
    /** Of one resource in one recipe. */
    public static final int RECIPE_COUNT = 1_000;
    /** Pixels either way. */
    public static final double COORDINATE = 1e8;
    /** Speeds in px/s, accelerations in px/s², and angles in degrees. */
    public static final double MAGNITUDE = 1e6;

    public static final int TICKS = 1_000_000_000;
    /** Resources in the air at once, in a world of few machines. */
    public static final int FLIGHTS = 100_000;
    /** Larger worlds may have this many in the air for each machine. */
    public static final int FLIGHTS_PER_MACHINE = 20;

    /** In one room with collisions, where every pair may have to be resolved. */
    public static final int COLLIDING_FLIGHTS = 2_000;

    private Limits() {}
}
