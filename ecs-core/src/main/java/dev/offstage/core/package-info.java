/**
 * The tick, stable ids, alarms, gauges, dice and the state model.
 *
 * <p>{@link dev.offstage.core.Core} gives a world its {@link dev.offstage.core.Simulation}, through which the rest is
 * reached. One {@code world.process()} is one tick. The world's <em>logical</em> state is its components, alarms,
 * gauges and ids, and whatever the {@link dev.offstage.core.StateModel} tracks; that is what is hashed, recorded and
 * saved. Everything else is <em>derived</em>, and is updated or rebuilt after a restore by a {@link
 * dev.offstage.core.RestoreListener}.
 *
 * <p><b>Resimulation.</b> The same rules hold for the ticks of a look-ahead, a rollback, a sync test, a seek and a query.
 * Systems that only present do not run. Entities outside the simulation rest: systems that process entities one by one pass
 * over them, and no system or command can delete them. If a system writes to one by its id, as to a camera, the numbers and
 * vectors of its components are put back. An outside entity that a system or command creates is deleted afterwards. In a
 * rollback it stays if its parent was created in the repeated ticks too, so give an entity's visuals their parent.
 *
 * <p>A rollback keeps its result, and the others change nothing. Afterwards every living entity has the component instances,
 * derived components and outside children that it had, even if it died in the meantime. The focus, the pins and the levels
 * are as they were. Facets are set aside while the ticks run, so neither their hooks nor level listeners are called.
 * Artemis's callbacks do run, since logic may depend on them. An entity that died and has come back is announced again, and
 * its {@code rebuild} hooks run. If one of those makes an outside entity with the same parent and components as one that the
 * entity had, the new one takes the place of the old.
 *
 * <p><b>Threads.</b> A world, its systems, what they hand out and any builder are for one thread at a time. Plugins, layouts
 * and other built values are safe to share, and separate worlds can run side by side. Artemis's {@code
 * WorldConfigurationBuilder.build()} is not thread-safe, so build worlds under one lock.
 */
@NullMarked
package dev.offstage.core;

import org.jspecify.annotations.NullMarked;
