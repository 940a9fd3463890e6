package dev.offstage.tangle;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.utils.IntBag;
import dev.offstage.core.Core;
import dev.offstage.core.StateModel;
import dev.offstage.history.History;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/**
 * A game whose future hangs on which objects are the same: components on several entities, held by values and by a
 * system, constants, and lambdas that capture their holders. It writes through every such reference.
 */
public final class Tangle extends BaseSystem {
    public static class Purse extends Component {
        int coins;
        final List<Integer> receipts = new ArrayList<>();
        IntSupplier doubled = () -> 2 * coins;
    }

    public static class Agent extends Component {
        /** On an entity, or waiting to be given to one. */
        Purse known;

        Role role = Roles.IDLE;
        final Mind mind = new Mind();
        final Map<Integer, Role> byNumber = new HashMap<>(100);
    }

    static final class Mind {
        int bias;
        final PriorityQueue<Integer> plans = new PriorityQueue<>(Comparator.comparingInt(plan -> -plan));
        final IntSupplier next = () -> plans.isEmpty() ? bias : plans.peek() + bias;
    }

    static class Role {
        int pay;

        Role(int pay) {
            this.pay = pay;
        }
    }

    private static final class Roles {
        private static final Role IDLE = new Role(0);
        private static final Role[] JOBS = {new Role(1), new Role(1), new Role(2) {}};
    }

    private final Random random;
    private Purse treasury;
    private ComponentMapper<Purse> purses;
    private ComponentMapper<Agent> agents;
    private EntitySubscription all;

    private Tangle(long seed) {
        random = new Random(seed);
    }

    static World world(long seed) {
        return new World(new WorldConfigurationBuilder()
                .with(new Tangle(seed))
                .with(
                        new History(),
                        Core.builder().state(StateModel::trackSystems).build())
                .build());
    }

    @Override
    protected void initialize() {
        all = world.getAspectSubscriptionManager().get(Aspect.all(Agent.class));
        treasury = new Purse();
    }

    @Override
    protected void processSystem() {
        IntBag living = all.getEntities();
        if (living.size() < 2 || (living.size() < 14 && random.nextBoolean())) {
            agents.create(world.create());
        }
        for (int i = 0; i < 4 && !living.isEmpty(); i++) {
            act(living.get(random.nextInt(living.size())), living.get(random.nextInt(living.size())));
        }
        if (!living.isEmpty() && random.nextInt(3) == 0) {
            world.delete(living.get(random.nextInt(living.size())));
        }
    }

    private void act(int entity, int other) {
        Agent agent = agents.get(entity);
        switch (random.nextInt(14)) {
            case 0 -> purses.create(entity);
            case 1 -> purses.remove(entity);
            case 2 -> agent.known = new Purse();
            case 3 -> agent.known = purses.has(other) ? purses.get(other) : agent.known;
            case 4 -> give(entity, agent.known);
            case 5 -> give(entity, purses.get(other));
            case 6 -> give(entity, treasury);
            case 7 -> agent.role = Roles.JOBS[random.nextInt(Roles.JOBS.length)];
            case 8 -> agent.byNumber.put(random.nextInt(200), agent.role);
            case 9 -> agent.mind.plans.add(random.nextInt(50) + agent.mind.bias++);
            case 10 -> pay(treasury, 1);
            case 11 -> pay(agent.known, agent.mind.next.getAsInt());
            default -> pay(purses.get(entity), agent.role == Roles.JOBS[0] ? 7 : agent.role.pay);
        }
    }

    private void give(int entity, Purse purse) {
        if (purse != null) {
            world.edit(entity).add(purse);
        }
    }

    private static void pay(Purse purse, int coins) {
        if (purse != null) {
            purse.coins += coins;
            purse.receipts.add(purse.doubled.getAsInt() % 10);
        }
    }

    /** With each purse and role numbered in the order in which it is met. */
    String observe() {
        IdentityHashMap<Object, Integer> met = new IdentityHashMap<>();
        Stream.concat(Stream.of(Roles.IDLE), Arrays.stream(Roles.JOBS)).forEach(role -> met.put(role, met.size()));
        StringBuilder text = new StringBuilder(text(treasury, met));
        for (int i = 0; i < all.getEntities().size(); i++) {
            int entity = all.getEntities().get(i);
            Agent agent = agents.get(entity);
            text.append('\n')
                    .append(List.of(
                            entity,
                            text(purses.get(entity), met),
                            text(agent.known, met),
                            met.getOrDefault(agent.role, -1)))
                    .append(List.of(agent.mind.next.getAsInt(), agent.byNumber.keySet()))
                    .append(agent.byNumber.values().stream().map(met::get).toList());
        }
        return text.toString();
    }

    private static String text(Purse purse, IdentityHashMap<Object, Integer> met) {
        return purse == null
                ? "none"
                : "#" + met.computeIfAbsent(purse, unused -> met.size()) + " " + purse.doubled.getAsInt()
                        + purse.receipts;
    }
}
