package dev.troupe.cluster;

import akka.cluster.ConfigValidation;
import akka.cluster.JoinConfigCompatChecker;
import akka.japi.Util;
import com.typesafe.config.Config;
import scala.collection.immutable.Seq;

/** Turns away a joining node whose messages differ from the cluster's. Akka finds this class by its name. */
public final class SameBuildCheck extends JoinConfigCompatChecker {
    static final String FINGERPRINT = "troupe.internal.fingerprint";

    @Override
    public Seq<String> requiredKeys() {
        return Util.immutableSingletonSeq(FINGERPRINT);
    }

    @Override
    public ConfigValidation check(Config theirs, Config ours) {
        return fullMatch(requiredKeys(), theirs, ours);
    }
}
