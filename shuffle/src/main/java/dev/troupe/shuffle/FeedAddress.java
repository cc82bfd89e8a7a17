package dev.troupe.shuffle;

import akka.actor.typed.ActorRef;

/** A feed, and the server of the node that holds it. */
public record FeedAddress(ActorRef<BlockServer.Request> server, FeedId feed) {}
