package dev.offstage.core;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.input.InputLog;

/**
 * The way in for all that players do. Each command is kept with its tick, as is each tick's {@code world.delta}, so
 * that the game can be resimulated: by a replay, a rollback, a sync test or a timeline.
 *
 * <p>A command is an {@link Edit}. Make it a record of plain values, and let it read nothing but the world. It is kept
 * as it was when it was handed in, so the game may reuse it. A lambda or an inner class is kept with the very objects
 * that it has captured. A command may not tick, load or move the timeline.
 *
 * <p>Input is not logical state: a command that still waits is in no digest, and a rewind leaves it waiting. A save
 * holds it. While kept ticks are resimulated, new commands are ignored, so a system that reads the keyboard need
 * not check. Get this from {@link Simulation#input}, and use it on the world's thread.
 *
 * <p>A load puts the save's waiting commands in the place of the world's. After a rewind, the old future's commands do
 * not apply again. Call {@link Simulation#advance} from the game loop and not from a command: replays and history keep
 * those ticks by themselves.
 */
public final class Input {
    private final InputLog log;

    Input(InputLog log) {
        this.log = log;
    }

    /** Submits a command of player 0 for the next tick that begins. */
    public void submit(Edit command) {
        log.submitNext(log.command(0, requireNonNull(command)));
    }

    /**
     * Submits a command for a tick. That tick applies its commands in {@link Phase#EDITS}, after the queued edits: by
     * the player's number, and each player's in the order of these calls. If the world is moved beyond the tick, the
     * command applies on the next one that runs.
     *
     * <p>A command that throws ends only itself: what it has changed stays, and the tick goes on. {@code world.process()}
     * throws the exception once the tick is complete.
     *
     * @throws OffstageException if the tick has begun, the player's number is negative, or the command holds
     *     something that cannot be copied
     */
    public void submit(long tick, int player, Edit command) {
        log.submit(tick, log.command(player, requireNonNull(command)));
    }

    /**
     * Applies a command at once, between ticks, as when building while paused. Subscriptions are up to date afterwards,
     * and deleted entities are purged. What the command throws is passed on; a resimulation repeats it up to the same point.
     *
     * @throws OffstageException during a tick, a restore or another command
     */
    public void apply(Edit command) {
        log.apply(requireNonNull(command));
    }
}
