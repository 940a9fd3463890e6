package dev.offstage.core.internal.save.format;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.classes.FieldOrigins;
import dev.offstage.core.internal.classes.FieldOrigins.Origin;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Slot;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.UnchangedFields;
import dev.offstage.core.internal.table.UndeclaredField;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Decides about the undeclared fields that neither the saved game nor the loading one has changed since {@code initialize()},
 * and that differ all the same. One may be a table of prices that an update has changed, or a map that was generated.
 *
 * <p>The game's code tells: a value that is written out there is the update's to change, and one that comes of chance or
 * may be changed by play is the save's. What comes from a file or an argument may be either. Within one version it has to be
 * state, and across versions the load is refused until the game says which it is.
 */
public final class Definitions {
    /** A field that the saved game had not changed. */
    private record Suspect(UndeclaredField field, UnchangedFields.Watch watch, boolean unchangedHere) {
        TrackedTable table() {
            return field.table();
        }
    }

    private final Model model;
    private final SavedWorld saved;
    private final FrozenImage before;
    private final List<Suspect> suspects = new ArrayList<>();

    /** Call before the load, when the world is as the image is. */
    public Definitions(Model model, SavedWorld saved, FrozenImage before) {
        this.model = model;
        this.saved = saved;
        this.before = before;
        Renames renames = saved.migrations().renames();
        saved.manifest().unchanged().forEach((name, fields) -> {
            TrackedTable table = Regrouping.tableFor(model, renames.key(name));
            if (table == null || table.isInDigest() || !table.isActive()) {
                return;
            }
            List<String> present =
                    fields.stream().map(it -> presentName(table, it, renames)).collect(toList());
            for (Member member : table.schema().members()) {
                UnchangedFields.Watch watch = model.tracking().undeclared().watchOf(table, member.field());
                if (watch != null && present.contains(member.name())) {
                    UndeclaredField field = new UndeclaredField(table, member);
                    suspects.add(new Suspect(
                            field,
                            watch,
                            watch.isUnchanged(field.recorded(before.pages(table).get(0)))));
                }
            }
        });
    }

    /** Empty for a field that has been dropped. */
    private static String presentName(TrackedTable table, String field, Renames renames) {
        String name = field;
        int renamedIn = -1;
        for (Renames.Rename rename : renames.of(Renames.Sort.FIELD)) {
            if (rename.version() != renamedIn
                    && rename.from().equals(name)
                    && requireNonNull(rename.type())
                            .isAssignableFrom(table.schema().type())) {
                name = rename.to() == null ? "" : requireNonNull(rename.to());
                renamedIn = rename.version();
            }
        }
        return name;
    }

    /** The names of a table's fields that are as {@code initialize()} left them. The world has to be as the image is. */
    static List<String> unchangedIn(Model model, TrackedTable table, FrozenImage image) {
        List<String> names = new ArrayList<>();
        UndeclaredState undeclared = model.tracking().undeclared();
        for (Member member : table.schema().members()) {
            UnchangedFields.Watch watch = undeclared.watchOf(table, member.field());
            if (watch != null
                    && member.isSaved()
                    && !undeclared.staticObjects().hasChanged(undeclared.staticFieldOf(table))
                    && watch.isUnchanged(new UndeclaredField(table, member)
                            .recorded(image.pages(table).get(0)))) {
                names.add(member.name());
            }
        }
        return names;
    }

    /** Takes back what play has done to the saved game's constants. Call before the save is read, since it names their objects. */
    public void resetConstants() {
        UndeclaredState undeclared = model.tracking().undeclared();
        saved.manifest()
                .constants()
                .map(name ->
                        Regrouping.tableFor(model, saved.migrations().renames().key(name)))
                .filter(Objects::nonNull)
                .forEach(table -> undeclared.staticObjects().reset(undeclared.staticFieldOf(table)));
    }

    /**
     * Puts this game's definitions in the place of the saved ones, in the image that is about to be loaded. A replay keeps
     * those that it was played with.
     */
    public void keepUpdated(Image loaded, boolean olderVersion) {
        List<Suspect> differing = suspects.stream()
                .filter(it -> it.unchangedHere && !saved.manifest().isOfReplay() && !isMigrated(it))
                .filter(it -> differs(it, loaded.tableImage(it.table()).pageOrNone(0), false))
                .collect(toList());
        if (differing.isEmpty()) {
            return;
        }
        FieldOrigins origins = new FieldOrigins(model);
        List<String> doubtful = new ArrayList<>();
        for (Suspect suspect : differing) {
            Field field = suspect.field.declaration(model);
            Origin origin = origins.of(
                    suspect.table().isBoxed()
                            ? field.getDeclaringClass()
                            : suspect.table().schema().type(),
                    field);
            if (origin == Origin.CODE && !isReferredTo(suspect, loaded)) {
                keep(suspect, loaded.tableImage(suspect.table()).page(0));
            } else if (origin != Origin.STATE && olderVersion) {
                doubtful.add(suspect.field.path());
            }
        }
        if (!doubtful.isEmpty()) {
            throw new OffstageException("it has another value than this version in " + String.join(", ", doubtful)
                    + ", which neither has changed since initialize(). Say which should stay: mark a field @Derived if it"
                    + " holds definitions that an update replaces, or name it in StateModel.track if it holds state, such"
                    + " as a level's map.");
        }
    }

    /** Whether an update has had its say about the saved value. */
    private boolean isMigrated(Suspect suspect) {
        return saved.migrations().ofClasses().stream()
                .anyMatch(it ->
                        it.type().isAssignableFrom(suspect.table().schema().type()));
    }

    /** Whether other state holds one of the value's objects, which it knows only by its place in the saved value. */
    private static boolean isReferredTo(Suspect suspect, Image loaded) {
        Slot own = suspect.field.slot();
        if (own == null
                || !(own.recorded(loaded.tableImage(suspect.table()).pageOrNone(0), 0) instanceof Graph value)) {
            return false;
        }
        Set<Object> objects = Collections.newSetFromMap(new IdentityHashMap<>());
        value.forEachChangeable(objects::add);
        int count = objects.size();
        for (TableImage rows : loaded.tableImages()) {
            List<Slot> slots =
                    rows.table instanceof ObjectTable it ? it.schema().slots() : List.of();
            for (int index = 0; index < rows.pageCount(); index++) {
                Rows page = rows.pageOrNone(index);
                slots.stream()
                        .filter(slot -> !slot.equals(own))
                        .forEach(slot -> forEachObject(slot, page, objects::remove));
            }
        }
        return objects.size() < count;
    }

    private static void forEachObject(Slot slot, Rows page, Consumer<Object> action) {
        for (int row = 0; row < page.capacity(); row++) {
            Object value = slot.recorded(page, row);
            if (value instanceof Graph graph) {
                graph.forEachChangeable(action);
            } else if (value != null) {
                action.accept(value);
            }
        }
    }

    private void keep(Suspect suspect, Rows loaded) {
        suspect.field.copy(before.pages(suspect.table()).get(0), loaded);
        suspects.remove(suspect);
        saved.notes()
                .add(suspect.field.path()
                        + " is a definition that the game has changed since, so it keeps its new value.");
    }

    /** Call once the load has succeeded. The loaded values then count as unchanged, so that later saves say so too. */
    public void report() {
        for (Suspect suspect : suspects) {
            if (suspect.watch.isUnchanged(null)) {
                continue;
            }
            if (suspect.unchangedHere && differsNow(suspect)) {
                saved.notes()
                        .add(suspect.field.path()
                                + " had not changed since initialize() in the saved game, and has been loaded over another"
                                + " value. If it holds definitions that an update should replace, mark it @Derived. If it is"
                                + " state, such as a generated map, track it to end this note.");
            }
            suspect.watch.restart();
        }
    }

    /** A watch also counts a new but equal object as a change, if that is held twice or hashed by identity. */
    private boolean differsNow(Suspect suspect) {
        Rows now = new Rows(suspect.table(), 0);
        now.ensureRow(0);
        suspect.table().read(Table.NO_ENTITY, now, 0);
        return differs(suspect, now, true);
    }

    /** Whether a row has another value than the world had before the load. */
    private boolean differs(Suspect suspect, Rows row, boolean ifUnhashable) {
        try {
            Hasher hasher = Hasher.ofSavedState(model.leaves(), entity -> entity, null);
            return row.has(0)
                    && suspect.field.differs(row, before.pages(suspect.table()).get(0), hasher);
        } catch (Refusal unhashable) {
            return ifUnhashable;
        }
    }
}
