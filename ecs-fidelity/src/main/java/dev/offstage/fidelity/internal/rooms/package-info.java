/**
 * The rooms, the ways between them, and who is in which. Not API.
 *
 * <p>All of it is derived. A {@code RoomNode} is a copy of one room's logical state, and the {@code RoomGraph} keeps
 * the nodes' borders and references right as each one changes, at the cost of the rooms that it touches. Every change
 * that could alter where a flight goes also gives the room a new <em>stamp</em>, so that a cached answer is checked
 * with one comparison. The {@code Roster} lists each room's entities, in an order that logic must never see.
 */
@NullMarked
package dev.offstage.fidelity.internal.rooms;

import org.jspecify.annotations.NullMarked;
