package dev.offstage.history.check;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.utils.ImmutableBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.engine.table.Model;
import dev.offstage.core.internal.engine.table.Table;
import dev.offstage.core.internal.engine.table.TrackedTable;
import dev.offstage.core.internal.engine.value.Freezer.Origins;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Refusal;
import dev.offstage.core.internal.engine.value.Treatment;
import dev.offstage.history.Timeline;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Watches the fields that no table records: those of the game's systems, and statics of its systems and components. */
final class LooseState {
    private static final class Watch {
        final String path;
        final Member member;
        final Object owner;

        @Nullable
        Object last;

        Watch(String path, Member member, Object owner) {
            this.path = path;
            this.member = member;
            this.owner = owner;
        }
    }

    private final World world;
    private final Model model;
    private final List<Watch> watches = new ArrayList<>();
    private final List<Finding> changed = new ArrayList<>();
    private final Set<Class<?>> classesSeen = new HashSet<>();

    LooseState(World world, Model model) {
        this.world = world;
        this.model = model;
        ImmutableBag<BaseSystem> systems = world.getSystems();
        for (int i = 0; i < systems.size(); i++) {
            BaseSystem system = systems.get(i);
            if (isTheGames(system.getClass())) {
                watch(system.getClass(), system, Model.ownFields(system.getClass()));
                watchStatics(system.getClass());
            }
        }
        sample();
    }

    List<Finding> changed() {
        return changed;
    }

    private static boolean isTheGames(Class<?> type) {
        ProtectionDomain origin = type.getProtectionDomain();
        boolean library = type.getName().startsWith("dev.offstage.fidelity.")
                || (type.getName().startsWith("dev.offstage.")
                        && (origin == Simulation.class.getProtectionDomain()
                                || origin == Timeline.class.getProtectionDomain()));
        return !library && !type.getName().startsWith("com.artemis.") && Member.isOpen(type);
    }

    private void watchStatics(Class<?> type) {
        for (Class<?> it = type; it != null && isTheGames(it) && classesSeen.add(it); it = it.getSuperclass()) {
            watch(
                    it,
                    it,
                    Arrays.stream(it.getDeclaredFields())
                            .filter(field -> Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
                            .toList());
        }
    }

    private void watch(Class<?> type, Object owner, List<Field> fields) {
        for (Member member : Member.of(fields, model.catalog().rules())) {
            Watch watch = new Watch(type.getSimpleName() + "." + member.name(), member, owner);
            watch.last = copy(watch);
            watches.add(watch);
        }
    }

    /** A frozen copy; or the object itself, so that at least its replacement shows. */
    private @Nullable Object copy(Watch watch) {
        Object value = watch.member.get(watch.owner);
        try {
            return watch.member.treatment() == Treatment.COPIED
                    ? model.freezer().freeze(value, watch.last, null, Origins.NONE)
                    : value;
        } catch (Refusal opaque) {
            return value;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    void sample() {
        model.components().forEach(table -> watchStatics(table.schema().type()));
        watches.removeIf(watch -> {
            Object before = watch.last;
            watch.last = copy(watch);
            if (watch.last == before || isTracked(watch)) {
                return false;
            }
            String fix = watch.owner instanceof Class ? "track a getter and a setter" : "track it";
            changed.add(new Finding(
                    Finding.Kind.UNRECORDED,
                    watch.path,
                    "changed by tick "
                            + world.getSystem(Simulation.class).tick() + " and does not rewind: " + fix
                            + ", or mark it derived if no logic depends on it"));
            return true;
        });
    }

    /** A getter cannot be seen through, so a field counts as tracked for as long as one returns its value. */
    @SuppressWarnings("ReferenceEquality")
    private boolean isTracked(Watch watch) {
        Object value = watch.member.get(watch.owner);
        for (TrackedTable table : model.tracked()) {
            table.refresh();
            Object instance = table.instance(Table.NO_ENTITY);
            for (Member member : table.schema().members()) {
                boolean same = table.isBoxed()
                        ? Objects.equals(member.get(instance), value)
                        : instance == watch.owner && member.field().equals(watch.member.field());
                if (same) {
                    return true;
                }
            }
        }
        return false;
    }
}
