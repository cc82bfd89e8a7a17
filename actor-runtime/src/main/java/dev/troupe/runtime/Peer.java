package dev.troupe.runtime;

import akka.actor.Address;
import akka.actor.typed.ActorRef;
import dev.troupe.shuffle.BlockServer;

/** A node, as a driver addresses it. */
record Peer(Address address, ActorRef<Worker.Command> worker, ActorRef<BlockServer.Request> blocks) {}
