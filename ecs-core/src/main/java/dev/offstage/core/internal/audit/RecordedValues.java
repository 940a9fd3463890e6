package dev.offstage.core.internal.audit;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.FlatSlot;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Slot;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.world.Entities;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Consumer;

/** Reads every recorded field as a record would, and reports those that are refused or that entities hold between them. */
@SuppressWarnings("ReferenceEquality")
final class RecordedValues {
    /** A system's own object stays one object, so below this size it does no harm that each holder records it. */
    private static final int CHEAP_BYTES = 1 << 16;

    private final Entities entities;
    private final Model model;
    private final Consumer<Note> unrecordable;
    private final Consumer<Note> addAliased;

    /** For each object, the entity that it was first met in. */
    private final IdentityHashMap<Object, String> holders = new IdentityHashMap<>();

    private final IdentityHashMap<Object, Note> aliased = new IdentityHashMap<>();

    /** The small values that come back with their components, whoever else holds them. */
    private final Set<Object> keptWhole = Collections.newSetFromMap(new IdentityHashMap<>());

    RecordedValues(Entities entities, Model model, Consumer<Note> unrecordable, Consumer<Note> addAliased) {
        this.entities = entities;
        this.model = model;
        this.unrecordable = unrecordable;
        this.addAliased = addAliased;
    }

    void run() {
        for (ComponentTable table : model.components()) {
            for (int entity = entities.allocator().main().first();
                    entity < entities.allocator().end();
                    entity++) {
                if (entities.isAlive(entity) && table.has(entity)) {
                    inspect(table, entity);
                }
            }
        }
        for (TrackedTable table : model.tracked()) {
            if (table.isActive() && refresh(table)) {
                inspect(table, Table.NO_ENTITY);
            }
        }
        aliased.keySet()
                .removeIf(it ->
                        keptWhole.contains(it) || model.tracking().undeclared().isLoadedInPlace(it));
        aliased.values().stream()
                .sorted(Comparator.comparing(Note::path).thenComparing(Note::detail))
                .forEach(addAliased);
    }

    private boolean refresh(TrackedTable table) {
        try {
            table.refresh();
            return true;
        } catch (OffstageException refused) {
            unrecordable.accept(new Note(table.label(), "is refused. " + refused.getMessage()));
            return false;
        }
    }

    private void inspect(ObjectTable table, int entity) {
        Object owner = table.instance(entity);
        Rows row = new Rows(table, 0);
        row.ensureRow(0);
        table.schema().readLeniently(owner, row, 0, (member, refusal) -> refused(table, owner, member, refusal));
        if (entity == Table.NO_ENTITY) {
            return;
        } else if (model.catalog().sharedObjects().isTracked(owner)) {
            addAliased.accept(new Note(
                    table.label(),
                    "of entity " + entity + " is tracked as an object too,"
                            + " which a restore parts from its entities: track the field that holds it instead"));
        }
        // Entities with one instance of a component between them are one holder.
        ComponentRef first = model.catalog().refTo(owner);
        String holder = " of entity " + (first == null ? entity : first.entity());
        for (Slot slot : table.schema().slots()) {
            String path = table.label() + "." + slot.member().name();
            Object value = slot.member().get(owner);
            if (slot.recorded(row, 0) instanceof Graph graph) {
                if (graph.bytes() > CHEAP_BYTES
                        || !model.tracking().undeclared().isLoadedInPlace(requireNonNull(value))) {
                    graph.forEachChangeable(object -> note(object, path, table.label() + holder));
                }
            } else if (slot instanceof FlatSlot flat
                    && value != null
                    && !model.catalog().sharedObjects().isShared(value)) {
                // A value that is made anew with its component may have no other holder, not even that component.
                note(value, path, (slot.recorded(row, 0) == FlatSlot.OWN ? path : table.label()) + holder);
                if (flat.keepsAliases()) {
                    keptWhole.add(value);
                }
            }
        }
    }

    private void note(Object object, String path, String holder) {
        String other = holders.putIfAbsent(object, holder);
        if (other != null && !other.equals(holder)) {
            aliased.putIfAbsent(
                    object,
                    new Note(
                            path,
                            "holds a " + object.getClass().getSimpleName() + " that " + other
                                    + " holds too: mark it shared if it never changes, or track it if it does"));
        }
    }

    private void refused(ObjectTable table, Object owner, Member member, Refusal refusal) {
        Note note = new Note(table.label() + "." + member.name(), refusal.detail());
        Object culprit = refusal.culprit() != null ? refusal.culprit() : member.get(owner);
        boolean boxed = table instanceof TrackedTable tracked && tracked.isBoxed();
        Member holder = refusal.culprit() != null ? refusal.holder() : boxed ? null : member;
        unrecordable.accept(
                culprit == null
                        ? note
                        : note.withFix(
                                Configuration.forRefused(note, culprit, holder == null ? null : holder.field())));
    }
}
