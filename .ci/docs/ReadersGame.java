import static org.junit.jupiter.api.Assertions.assertEquals;

import com.artemis.*;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Vector2;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import dev.offstage.*;
import dev.offstage.core.*;
import dev.offstage.core.state.*;
import dev.offstage.fidelity.*;
import dev.offstage.fidelity.ballistics.*;
import dev.offstage.fidelity.equivalence.*;
import dev.offstage.fidelity.equivalence.jqwik.*;
import dev.offstage.fidelity.motion.*;
import dev.offstage.fidelity.walking.*;
import dev.offstage.history.*;
import dev.offstage.history.check.*;
import dev.offstage.history.playback.*;
import dev.offstage.history.preset.*;
import dev.offstage.history.save.*;
import dev.offstage.inspector.*;
import java.nio.file.Path;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import net.jqwik.api.*;
import org.joml.Vector2d;

/** What the manual's blocks of code take the reader's own game to have. It is compiled, and never run. */
abstract class ReadersGame {
    World world;
    Simulation simulation;
    StateModel state;
    Timeline timeline;
    Timeline ghosts;
    Playhead playhead;
    Rooms rooms;
    Flights flights;
    Walkers walkers;
    Saves saves;
    EventLog<Happening> log;
    Sampler<Transform> transforms;

    int entity, plant, room, visibleRoom, colour, x, y;
    float frameSeconds;
    boolean rewindHeld, rewindKeyIsDown;
    int[][] tiles;
    Transform emitter;
    Map<String, Breed> breeds;
    AssetManager assetManager;
    TextureAtlas atlas;
    com.badlogic.gdx.physics.box2d.World physics;
    Sprite sprite;
    Sounds sounds;
    Puffs puffs;

    ComponentMapper<Plant> plants;
    ComponentMapper<Collider> colliders;
    ComponentMapper<Sprite> sprites;
    ComponentMapper<Look> looks;
    ComponentMapper<Stock> stocks;

    static final int WALL = 1;
    static final Happening SPLAT = Happening.SPLAT;
    static final Happening SMOKE = Happening.SMOKE;

    enum Happening { SHOT, SPLAT, SMOKE }

    static class Breed { String name; }
    static class Terrain {}
    static class TerrainSerializer extends FieldSerializer<Terrain> { TerrainSerializer() { super(null, Terrain.class); } }
    interface Sounds { void play(Object kind, boolean forward); }
    interface Puffs { void clear(); void advance(double seconds); void add(Vector2 at, double random); void draw(); }
    interface MyGame { static World buildWorld() { return null; } }

    static class Collider extends Component { Object body; }
    static class Hero extends Component {}
    static class Look extends Component { String image; }
    static class Plant extends Component { int fruit; }
    static class Sprite extends Component { TextureRegion region; void draw(Vector2 at, float rotation) {} }
    static class Stock extends Component { int count; }
    static class Transform extends Component { Vector2 position; float rotation; }
    static class Turret extends Component {}

    static class MovementSystem extends BaseSystem { protected void processSystem() {} }
    abstract static class CameraSystem extends BaseSystem {}
    abstract static class HudSystem extends BaseSystem {}
    abstract static class LootSystem extends BaseSystem {}
    abstract static class RenderSystem extends BaseSystem {}
    abstract static class SoundSystem extends BaseSystem {}
    abstract static class Weather extends BaseSystem { abstract void rain(int rate); }

    static class Smoke implements Effect.Stateful<Happening> {
        public void restart(Event<Happening> event) {}
        public void step(Event<Happening> event, long step, boolean emitting) {}
        public void draw(Event<Happening> event, double age, double emitted) {}
    }

    abstract Object makeBody(int entity);
    abstract void destroy(Object body);
    abstract void draw();
    abstract void dot(double x, double y);
    abstract void play(World world, int ticks);
}
