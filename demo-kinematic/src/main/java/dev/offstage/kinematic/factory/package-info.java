/**
 * The factory's rules, written once for every level of fidelity, and {@link dev.offstage.kinematic.factory.Game}, the way
 * in.
 *
 * <p>{@code Assembly} builds the world. The rules are {@code MachineSystem}, {@code ResourceSystem}, {@code DoorSystem} and
 * {@code TallySystem}, which never ask for a room's level; {@code ViewSystem} adds what a real room draws. Between ticks
 * the world changes only by a load or by a command of Offstage's input, a {@code PlayerEdit} or a {@code MapEdit}. That is
 * what lets history and replays run the game again. {@code Ticker} plays new ticks, {@code Past} goes to old ones, and
 * {@code Attention} chooses the levels. Saves and replays hold the names of the commands' classes, so those must stay.
 */
@NullMarked
package dev.offstage.kinematic.factory;

import org.jspecify.annotations.NullMarked;
