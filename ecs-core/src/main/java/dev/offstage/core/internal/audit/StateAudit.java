package dev.offstage.core.internal.audit;

import com.artemis.BaseSystem;
import com.artemis.ComponentType;
import com.artemis.annotations.Transient;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.classes.UnrecordedFields;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.Tracking;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import java.lang.reflect.Field;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds out how one world's state is treated, and what recording it would refuse or miss. */
public final class StateAudit {
    private final Activity activity;
    private final Entities entities;
    private final Model model;
    private final StaticFields statics;
    private final Runnable sample;

    /** Starts to watch the static fields of the game's classes, after each tick. */
    public StateAudit(Kernel kernel) {
        activity = kernel.activity();
        entities = kernel.entities();
        model = kernel.engine().model();
        statics = new StaticFields(model);
        sample = statics::sample;
        activity.afterTick(sample);
    }

    public void stop() {
        activity.removeAfterTick(sample);
    }

    /** The static fields that have changed and do not rewind. Call it first: it settles the world, between ticks. */
    public void findUnrecorded(Consumer<Note> add) {
        activity.requireBetweenTicks("audit");
        entities.settle();
        statics.sample();
        for (StaticFields.Change change : statics.changes()) {
            Field field = change.field();
            Optional<String> obstacle = UnrecordedFields.obstacleTo(model, field);
            Note note = new Note(
                    field.getDeclaringClass().getSimpleName() + "." + field.getName(),
                    "changed by tick " + change.tick() + " and does not rewind: "
                            + obstacle.orElse("name it in trackStatics")
                            + ", or mark it derived if no logic depends on it");
            add.accept(obstacle.isEmpty() ? note.withFix(Configuration.trackStatic(field)) : note);
        }
    }

    /** The values that a record would refuse, and the mutable objects that several entities hold. */
    public void findInValues(Consumer<Note> unrecordable, Consumer<Note> aliased) {
        new RecordedValues(entities, model, unrecordable, aliased).run();
    }

    /** The classes whose logic reads what differs from run to run. */
    public void findOutsideReads(Consumer<Note> add) {
        OutsideReads.find(model, add);
    }

    /** A problem of a save, with the preset that solves it if there is one. */
    public Note ofUnsavable(String path, String detail) {
        Note note = new Note(path, detail);
        return note.withFix(Configuration.forUnsavable(note, statics.all()));
    }

    /** How each of the game's fields, derived components and systems is treated. */
    public void listTreatments(Consumer<Note> add) {
        model.components().forEach(table -> describe(table, add));
        model.tracked().forEach(table -> describe(table, add));
        describeDerivedTypes(add);
        describeSystems(add);
    }

    private void describe(ObjectTable table, Consumer<Note> add) {
        boolean isGames = table instanceof TrackedTable tracked
                ? !tracked.role().isOffstages()
                        && (tracked.isInDigest()
                                || !tracked.isBoxed()
                                || tracked.name().contains("#"))
                : Vendor.of(table.schema().type()) != Vendor.OFFSTAGE;
        if (!isGames) {
            return;
        }
        boolean unsaved = table.schema().type().isAnnotationPresent(Transient.class);
        for (Member member : table.schema().members()) {
            String how = switch (member.treatment()) {
                case IMMUTABLE -> "is immutable: kept by reference";
                case SHARED -> "is shared: kept by reference, and never looked into";
                case FOREIGN -> "is foreign: reached through hooks";
                default -> "is copied";
            };
            boolean saved = !unsaved && member.isSaved();
            how += table instanceof TrackedTable tracked && !tracked.isInDigest() ? ", in no digest" : "";
            add.accept(new Note(table.label() + "." + member.name(), how + (saved ? "" : ", not saved")));
        }
        for (Field field : Member.fieldsOf(table.schema().type())) {
            if (model.catalog().rules().of(field) == Treatment.DERIVED) {
                add.accept(new Note(table.label() + "." + field.getName(), "is derived: skipped"));
            }
        }
    }

    private void describeDerivedTypes(Consumer<Note> add) {
        for (ComponentType type : entities.world().getComponentManager().getComponentTypes()) {
            if (model.catalog().rules().of(type.getType()) == Treatment.DERIVED) {
                add.accept(new Note(type.getType().getSimpleName(), "is derived: skipped"));
            }
        }
    }

    private void describeSystems(Consumer<Note> add) {
        UndeclaredState undeclared = model.tracking().undeclared();
        for (BaseSystem system : undeclared.systems()) {
            String name = system.getClass().getSimpleName();
            if (!undeclared.holdsState(system)) {
                add.accept(new Note(name, "presents or is derived: its fields do not rewind"));
                continue;
            }
            Tracking.ownFields(system.getClass()).stream()
                    .filter(field -> !field.getType().isPrimitive() && !undeclared.isState(field))
                    .forEach(field -> add.accept(new Note(name + "." + field.getName(), "is left alone")));
        }
    }
}
