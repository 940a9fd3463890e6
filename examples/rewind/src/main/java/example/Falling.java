package example;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.systems.IteratingSystem;

/** A plain Artemis game that knows nothing of Offstage: a vase falls, and breaks on the floor. */
public final class Falling extends IteratingSystem {
    public static final class Vase extends Component {
        public float height = 10;
        public float speed;
    }

    private ComponentMapper<Vase> vases;
    private int vaseId;

    public Falling() {
        super(Aspect.all(Vase.class));
    }

    @Override
    protected void initialize() {
        vaseId = world.create();
        vases.create(vaseId);
    }

    @Override
    protected void process(int entity) {
        Vase vase = vases.get(entity);
        vase.speed += 9.8f * world.delta;
        vase.height -= vase.speed * world.delta;
        if (vase.height <= 0) {
            world.delete(entity);
        }
    }

    String describe() {
        return vases.has(vaseId) ? "the vase is at " + vases.get(vaseId).height + " m" : "the vase is broken";
    }
}
