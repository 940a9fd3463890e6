package dev.offstage.core.internal.artemis;

import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import com.artemis.Entity;
import com.artemis.World;
import com.artemis.link.EntityLinkManager;
import com.artemis.managers.GroupManager;
import com.artemis.managers.PlayerManager;
import com.artemis.managers.TagManager;
import com.artemis.managers.TeamManager;
import com.artemis.managers.UuidEntityManager;
import com.artemis.systems.IntervalSystem;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Member;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Finds the logical state that Artemis's own managers and interval systems keep. */
public final class Managers {
    /** One piece of that state. */
    public sealed interface State permits Copied, InFields, Links {}

    /** A manager's state behind a getter, which makes a new copy each time, and a setter. */
    public record Copied<T>(String name, Supplier<T> getter, Consumer<T> setter) implements State {}

    /** State in some fields of a system. */
    public record InFields(String name, BaseSystem system, List<Field> fields) implements State {}

    private static final String INTERVAL_PACKAGE = Platform.packageOf(IntervalSystem.class);

    private Managers() {}

    public static List<State> of(World world, IdAllocator allocator) {
        List<State> found = new ArrayList<>();
        Predicate<Entity> logical = entity -> allocator.main().contains(entity.getId());
        // By index: a Bag has one iterator, and the world may be using it.
        for (int i = 0; i < world.getSystems().size(); i++) {
            BaseSystem system = world.getSystems().get(i);
            if (system instanceof TagManager manager) {
                Tags tags = new Tags(manager, logical);
                found.add(new Copied<>("artemis.tags", tags::get, tags::set));
            } else if (system instanceof GroupManager manager) {
                Groups groups = new Groups(manager, logical);
                found.add(new Copied<>("artemis.groups", groups::get, groups::set));
            } else if (system instanceof PlayerManager manager) {
                Players players = new Players(manager, logical);
                found.add(new Copied<>("artemis.players", players::lists, players::setLists));
                found.add(new Copied<>("artemis.owners", players::owners, players::setOwners));
            } else if (system instanceof TeamManager) {
                found.add(new InFields("artemis.teams", system, Member.fieldsNamed(TeamManager.class, new String[] {
                    "playersByTeam", "teamByPlayer"
                })));
            } else if (system instanceof UuidEntityManager manager) {
                Uuids uuids = new Uuids(manager, logical);
                found.add(new Copied<>("artemis.uuids", uuids::get, uuids::set));
            } else if (system instanceof EntityLinkManager manager) {
                found.add(new Links(world, allocator, manager));
            } else {
                List<Field> timers = Member.fieldsOf(system.getClass()).stream()
                        .filter(field ->
                                Platform.packageOf(field.getDeclaringClass()).equals(INTERVAL_PACKAGE))
                        .filter(field -> field.getType().isPrimitive() && !Modifier.isFinal(field.getModifiers()))
                        .collect(toList());
                if (!timers.isEmpty()) {
                    found.add(new InFields(system.getClass().getName() + " timer", system, timers));
                }
            }
        }
        return found;
    }
}
