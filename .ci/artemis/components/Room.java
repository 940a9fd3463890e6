package components;

import com.artemis.Component;
import com.artemis.annotations.EntityId;
import com.artemis.annotations.PooledWeaver;

/** Has the name of one of fidelity's components. The weaver makes it pooled, and writes its link's accessor. */
@PooledWeaver
public class Room extends Component {
    public int guests;

    @EntityId
    public int next = -1;
}
