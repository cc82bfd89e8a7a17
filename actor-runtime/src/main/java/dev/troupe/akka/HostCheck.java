package dev.troupe.akka;

import akka.actor.typed.ActorSystem;
import com.typesafe.config.Config;
import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.cluster.TroupeConfig;
import dev.troupe.config.Setting;
import dev.troupe.text.Amounts;
import java.util.Locale;

/** Refuses a configuration under which Akka would drop Troupe's messages without a word. */
final class HostCheck {
    private static final String FRAME = "akka.remote.artery.advanced.maximum-frame-size";
    private static final long LEAST_FRAME_BYTES = 256 << 10;
    private static final long HEADER_BYTES = 32 << 10;

    private HostCheck() {}

    static void require(ActorSystem<?> system) {
        Config config = system.settings().config();
        if (TroupeConfig.settingsIn(config).get(Setting.NODES) > 1) {
            throw invalid(
                    "%s is for an engine with actor systems of its own. Here the workers are the members of the application's cluster."
                            .formatted(Setting.NODES.key()));
        }
        if (system.address().hasLocalScope()) {
            return;
        }
        if (!config.getString("akka.actor.provider").toLowerCase(Locale.ROOT).contains("cluster")
                || !config.getBoolean("akka.remote.artery.enabled")) {
            throw invalid("Troupe needs akka.actor.provider to be local, or cluster over Artery.");
        }
        if (!config.hasPath("akka.actor.serializers.troupe")) {
            throw invalid(
                    "In a cluster, Troupe needs its serializer. Add this line to application.conf: include required(classpath(\"troupe-cluster.conf\"))");
        }
        long needed = Math.max(LEAST_FRAME_BYTES, config.getBytes("troupe.internal.shuffle.chunk-size") + HEADER_BYTES);
        if (config.getBytes(FRAME) < needed) {
            throw invalid("Troupe needs %s to be at least %s.".formatted(FRAME, Amounts.bytes(needed)));
        }
    }

    private static TroupeException invalid(String problem) {
        return new TroupeException(ErrorCode.INVALID_SETTING_VALUE, problem);
    }
}
