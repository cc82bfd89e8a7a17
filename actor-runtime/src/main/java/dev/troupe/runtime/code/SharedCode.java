package dev.troupe.runtime.code;

import akka.actor.typed.ActorRef;
import java.util.List;

/** Where a worker gets the classes of the closures whose loader has this key. */
public record SharedCode(String key, List<Artifact> jars, ActorRef<CodeServer.Read> server) {}
