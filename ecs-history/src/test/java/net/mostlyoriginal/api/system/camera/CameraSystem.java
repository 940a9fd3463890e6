package net.mostlyoriginal.api.system.camera;

import com.artemis.BaseSystem;
import com.badlogic.gdx.graphics.OrthographicCamera;

/** Stands in for a system of artemis-odb-contrib's that holds game state. */
public class CameraSystem extends BaseSystem {
    public final OrthographicCamera camera = new OrthographicCamera();

    @Override
    protected void processSystem() {
        camera.position.x += 0.5f;
    }
}
