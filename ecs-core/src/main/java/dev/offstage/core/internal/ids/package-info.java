/**
 * Who owns which entity id. Not API.
 *
 * <p>Ids come in blocks: one for entities outside the simulation, one for each time stream, and above them the
 * simulation's own. {@code IdAllocator} keeps one {@code long} per id, which is its owner's serial number or a link in
 * its block's queue of free ids. Which id the simulation hands out next follows from those slots and the queue's ends
 * alone, so restoring them restores every later id. Light entities take theirs from an {@code IdRing} within that
 * block. {@code DirtySet} collects the ids that have changed since history last looked.
 */
@NullMarked
package dev.offstage.core.internal.ids;

import org.jspecify.annotations.NullMarked;
