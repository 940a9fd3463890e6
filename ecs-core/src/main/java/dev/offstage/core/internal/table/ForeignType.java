package dev.offstage.core.internal.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import com.artemis.Component;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.state.Foreign;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One class of a native library, such as Box2D's bodies, in one world. It finds for the library's preset which objects the
 * game holds and where, so that the preset needs to know only its library.
 */
@SuppressWarnings("ReferenceEquality")
public final class ForeignType<T> {
    private final Model model;
    private final Rules rules;
    private final UndeclaredState undeclared;
    private final Class<T> type;
    private final Foreign<?, ?> hooks;
    private final Map<Class<?>, List<Member>> linkedFields = new HashMap<>();
    private @Nullable List<BaseSystem> linkedSystems;

    /** @param changesUnseen tests whether an object changes by itself, and so has to be in a field that captures it */
    public ForeignType(Model model, Class<T> type, Foreign<?, ?> hooks, Predicate<T> changesUnseen) {
        this.model = model;
        this.type = type;
        this.hooks = hooks;
        rules = model.catalog().rules();
        undeclared = model.tracking().undeclared();
        rules.addUnseenChanges(type, object -> changesUnseen.test(type.cast(object)));
    }

    /** Has the class reached through these hooks, in the place of any others. */
    public void use() {
        rules.addForeign(type, hooks);
    }

    /** False once the game has described the class in another way. */
    public boolean isInUse() {
        return rules.foreignOrNull(type) == hooks;
    }

    /**
     * Records what lies between the objects, such as joints, as undeclared state.
     *
     * @param linked tests for the fields of components and systems that the setter fills, and that tables leave out
     */
    public <S> void trackLinks(
            String name,
            Class<S> state,
            Predicate<Field> linked,
            Supplier<@Nullable S> getter,
            Consumer<@Nullable S> setter) {
        rules.link(field -> linked.test(field) && isInUse());
        rules.admit(state);
        model.tracking().<@Nullable S>trackUndeclaredCopy(name, getter, setter);
    }

    /** Has a dry run of a save ask for problems, by their paths. */
    public void addLoadCheck(Consumer<Map<String, String>> check) {
        undeclared.addLoadCheck(check);
    }

    /** The objects that components hold, in an order that is the same in every run. One with two holders is refused. */
    public List<T> inComponents() {
        List<T> objects = new ArrayList<>();
        IdentityHashMap<Object, ComponentRef> holders = new IdentityHashMap<>(0);
        model.foreignFields().invalidate();
        model.foreignFields().forEach((foreign, holder) -> {
            ComponentRef other = type.isInstance(foreign) ? holders.putIfAbsent(foreign, holder) : null;
            if (other == null && type.isInstance(foreign)) {
                objects.add(type.cast(foreign));
            } else if (other != null && !(other.store().equals(holder.store()) && isOneInstance(other, holder))) {
                throw new OffstageException(holder.store().type().getSimpleName() + "."
                        + requireNonNull(holder.store().field()).name() + " holds the same "
                        + type.getSimpleName().toLowerCase(Locale.ROOT) + " as " + other
                        + ", and a restore would make two: keep the entity's id instead, or mark one field derived.");
            }
        });
        return objects;
    }

    private boolean isOneInstance(ComponentRef one, ComponentRef other) {
        ComponentTable table = requireNonNull(model.component(one.store().type().asSubclass(Component.class)));
        return table.find(one.entity()) == table.find(other.entity());
    }

    public boolean isInAComponent(T object) {
        return model.foreignFields().locate(object) != null;
    }

    /** The objects in the systems' fields of a class, each once. */
    public <C> List<C> inSystems(Class<C> wanted) {
        Set<C> found = new LinkedHashSet<>();
        for (BaseSystem system : undeclared.systems()) {
            Member.fieldsOf(system.getClass()).stream()
                    .filter(field -> field.getType() == wanted)
                    .forEach(field -> found.add(wanted.cast(Member.read(field, system))));
        }
        found.remove(null);
        return new ArrayList<>(found);
    }

    /** An object of a class that the systems led to when the world was built. */
    public <C> Optional<C> initial(Class<C> wanted) {
        return undeclared.initialObjects().all().stream()
                .filter(wanted::isInstance)
                .map(wanted::cast)
                .findFirst();
    }

    /** Visits each {@linkplain #trackLinks linked} field, with the system or component that has it. */
    public void forEachLinkedField(BiConsumer<Object, Member> action) {
        if (linkedSystems == null) {
            linkedSystems = undeclared.systems();
            linkedSystems.removeIf(system -> linkedFieldsOf(system.getClass()).isEmpty());
        }
        linkedSystems.forEach(
                system -> linkedFieldsOf(system.getClass()).forEach(member -> action.accept(system, member)));
        for (ComponentTable table : model.components()) {
            for (Member member : linkedFieldsOf(table.type())) {
                model.foreignFields().forEachComponent(table, component -> action.accept(component, member));
            }
        }
    }

    private List<Member> linkedFieldsOf(Class<?> owner) {
        return linkedFields.computeIfAbsent(
                owner,
                unused -> Member.fieldsOf(owner).stream()
                        .filter(rules::isLinked)
                        .map(field -> new Member(field, field.getName(), Treatment.DERIVED))
                        .collect(toList()));
    }
}
