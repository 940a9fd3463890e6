package dev.offstage.history.save;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.save.format.Migrations;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Renames.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one version of a game has changed in its saved state. Fill it in {@link Saves.Builder#update}. It applies to the saves
 * and replays of every earlier version, after the updates in between.
 *
 * <p>A text is a name as it was in the version before, and a {@code Class} is the class as it is today. The renames and drops
 * of one update are simultaneous, and a name that they free may be used again. A value that is dropped leaves its collection,
 * with its entry in a map, and is null in a field or an array. What is dropped gets no note in the report, and a {@linkplain
 * #migrateWorld migration of the world} can still read it.
 *
 * <p>A hash table of libGDX or fastutil that holds a dropped value is refused.
 *
 * <h2>What a change takes</h2>
 *
 * <ul>
 *   <li>Something is added: nothing. A field keeps its initial value, or zero in a record.
 *   <li>Fields or enum constants are reordered: nothing.
 *   <li>A table of definitions in a system's field changes: nothing if the system's code spells it out, and otherwise
 *       {@code @Derived} on the field. {@link dev.offstage.core.StateModel} has the rules.
 *   <li>A field, component, system, alarm, gauge, meeting or tracked object is removed: nothing. It is dropped, with a
 *       note.
 *   <li>One is removed and another of the same sort is added: a rename or a drop, or the load is refused. That goes for
 *       the fields of systems too, and for a field that is gone while another component or system has gained one of its
 *       name. A component that the world has no mapper for counts as added if it has most of the fields of the one that is
 *       gone, and the code of the systems, or that which built the world, leads to it. Android has no class files in which to see that.
 *   <li>A number changes type, in a field, an array or a generic collection: nothing if each saved value fits exactly,
 *       and otherwise a {@linkplain #migrate migration}.
 *   <li>An enum constant, a shared object's key, or the class of a saved value or command is renamed or removed: a
 *       rename or a drop.
 *   <li>A motion is removed: a drop, if the save has a flight or a launcher with it.
 *   <li>A field changes its meaning or its kind of collection: a migration of its class.
 *   <li>A subclass of a JDK collection or of {@code Random} changes its own fields: a migration that replaces the
 *       object.
 *   <li>A field moves to another component or system: a drop, and a migration of the world that carries its value over.
 *   <li>A system's fields, or the objects in them, become tracked or cease to be: nothing. If a component refers to an
 *       object that is no longer tracked, a drop and a migration of the world.
 *   <li>{@code initialize()} makes more entities, such as another room: a migration of the world that makes them too.
 *       The report says if a load has removed some.
 * </ul>
 *
 * <h2>Gauges</h2>
 *
 * <p>New bounds and thresholds need nothing. A saved value outside the new bounds is brought within them, with a note.
 * A value that lies beyond a new or moved threshold is heard on the next tick, unless it was heard there already. As
 * many rising, or falling, thresholds as before are taken for the same ones, in order. A new threshold that comes
 * before one that was heard already is heard at the end of the load, after the migrations of the world.
 *
 * <h2>Saves of formats 1 and 2</h2>
 *
 * <p>These do not say what the game that wrote them had. Whatever they hold no state for counts as new, so a removal
 * more often needs its drop. A gauge's new threshold is heard only if it lies at a new bound, or the value has passed
 * it since it was last set or heard. The report cannot tell an entity that {@code initialize()} now makes from one that
 * play has deleted, and mentions both.
 */
public final class Update {
    private final int version;
    final List<Renames.Rename> renames = new ArrayList<>();
    final List<Migrations.OfClass> ofClasses = new ArrayList<>();
    final List<Migrations.OfWorld> ofWorld = new ArrayList<>();

    Update(int version) {
        this.version = version;
    }

    /** Says that a component, command, system or other class was renamed or moved. The old name is its {@link Class#getName()}. */
    public Update renameClass(String oldName, Class<?> type) {
        return add(Sort.CLASS, type, oldName, type.getName());
    }

    /** Drops a class's components or objects. A replay skips its commands. */
    public Update dropClass(String oldName) {
        return add(Sort.CLASS, null, oldName, null);
    }

    /** Renames a field, in a class and in its subclasses. This comes before the update's migrations. */
    public Update renameField(Class<?> type, String from, String to) {
        return add(Sort.FIELD, requireNonNull(type), from, requireNonNull(to));
    }

    /** Drops a field, from a class and from its subclasses. This comes after the update's migrations of classes. */
    public Update dropField(Class<?> type, String field) {
        return add(Sort.FIELD, requireNonNull(type), field, null);
    }

    /** Renames an enum's constant wherever it is, or merges it into another. */
    public Update renameConstant(Class<? extends Enum<?>> type, String from, String to) {
        return add(Sort.CONSTANT, requireNonNull(type), from, requireNonNull(to));
    }

    /** Drops an enum's constant wherever it is. */
    public Update dropConstant(Class<? extends Enum<?>> type, String constant) {
        return add(Sort.CONSTANT, requireNonNull(type), constant, null);
    }

    /** Renames a kind of alarm. */
    public Update renameAlarm(String from, String to) {
        return add(Sort.ALARM, null, from, requireNonNull(to));
    }

    /** Drops the alarms of a kind. */
    public Update dropAlarm(String key) {
        return add(Sort.ALARM, null, key, null);
    }

    /** Renames a kind of gauge. */
    public Update renameGauge(String from, String to) {
        return add(Sort.GAUGE, null, from, requireNonNull(to));
    }

    /** Drops the gauges of a kind. */
    public Update dropGauge(String key) {
        return add(Sort.GAUGE, null, key, null);
    }

    /** Renames a kind of meeting. Those who are together stay so. */
    public Update renameMeeting(String from, String to) {
        return add(Sort.MEETING, null, from, requireNonNull(to));
    }

    /** Drops a kind of meeting. Those who are together part, and no listener hears of it. */
    public Update dropMeeting(String name) {
        return add(Sort.MEETING, null, name, null);
    }

    /** Renames a named motion, for its layouts, launchers and flights. */
    public Update renameMotion(String from, String to) {
        return add(Sort.MOTION, null, from, requireNonNull(to));
    }

    /** Drops a named motion with its layouts. Its light flights are deleted, and its other flights are left in no room. */
    public Update dropMotion(String name) {
        return add(Sort.MOTION, null, name, null);
    }

    /** Renames tracked state. That of a system follows the system's class by itself. */
    public Update renameTracked(String from, String to) {
        return add(Sort.TRACKED, null, from, requireNonNull(to));
    }

    /** Drops tracked state. */
    public Update dropTracked(String name) {
        return add(Sort.TRACKED, null, name, null);
    }

    /** Renames the key that one object is shared under. */
    public Update renameShared(String from, String to) {
        return add(Sort.SHARED, null, from, requireNonNull(to));
    }

    /** Drops the references to the object that was shared under a key. */
    public Update dropShared(String key) {
        return add(Sort.SHARED, null, key, null);
    }

    /**
     * Changes each saved object of a class and of its subclasses, before it becomes a real one. Fields that were only added,
     * removed, reordered or widened need none.
     *
     * @param change may run on any thread that reads a save, and must leave the world alone
     */
    public Update migrate(Class<?> type, Consumer<SavedObject> change) {
        requireNonNull(change);
        ofClasses.add(new Migrations.OfClass(
                version, requireNonNull(type), (saved, migrator) -> change.accept(SavedObject.of(saved, migrator))));
        return this;
    }

    /**
     * Changes the world straight after an older save has been loaded into it, also by a replay. It may do what game code may
     * between ticks, such as split a component, start a gauge or add a room. If it throws, the load is undone and refused.
     *
     * <p>These migrations run in the order of their versions, after those of all classes, so each sees today's classes.
     */
    public Update migrateWorld(BiConsumer<World, OldSave> change) {
        requireNonNull(change);
        ofWorld.add(new Migrations.OfWorld(version, (world, saved) -> change.accept(world, new OldSave(saved))));
        return this;
    }

    private Update add(Sort sort, @Nullable Class<?> type, String from, @Nullable String to) {
        if (sort == Sort.MOTION && (from.isEmpty() || "".equals(to))) {
            throw new OffstageException("The main motion has no name to rename or drop. Keep it as the main one.");
        }
        for (Renames.Rename other : renames) {
            if (other.sort() == sort && other.from().equals(from) && (sort == Sort.CLASS || other.type() == type)) {
                throw new OffstageException(
                        "The update to version " + version + " renames or drops '" + from + "' twice. Keep one.");
            }
        }
        renames.add(new Renames.Rename(version, sort, type, requireNonNull(from), to));
        return this;
    }
}
