package reprise.internal.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static reprise.internal.engine.replay.Program.star;
import static reprise.internal.engine.replay.Program.us;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reprise.internal.base.InputException;
import reprise.internal.base.Note;
import reprise.internal.trace.Event;
import reprise.internal.trace.EventKind;
import reprise.internal.trace.Operation;

/** On the star a route has two links, so 2 us of latency. */
class PointToPointTest {
    private static final String EAGER = "mpi.eager_limit=64 KiB";

    /** Rank 0 sends 5000 bytes at once; rank 1 receives after 10 us. */
    private static Program lateReceiver(int sendFlags) {
        return new Program(2)
                .flagged(sendFlags)
                .send(1, 0, 5000)
                .rank(1)
                .compute(10)
                .receive(0, 0);
    }

    @Test
    void aRendezvousWaitsForItsReceive() {
        JobResult job = lateReceiver(0).replay(star()).job();
        assertThat(us(job.ranks().totalS())).containsExactly(10 + 2 + 5, 17);
        assertThat(us(job.ranks().waitS())).containsExactly(10, 0);
        assertThat(us(job.ranks().networkS())).containsExactly(7, 7);
        assertThat(job.p2pBytes()).isEqualTo(5000);
    }

    @Test
    void anEagerSendCompletesWhenPosted() {
        assertThat(lateReceiver(0).endsUs(star(EAGER))).containsExactly(0, 10);
    }

    @Test
    void theEagerLimitItselfIsARendezvous() {
        assertThat(lateReceiver(0).endsUs(star("mpi.eager_limit=5000 B"))).containsExactly(17, 17);
    }

    @Test
    void sendModesOverrideTheSize() {
        assertThat(lateReceiver(Event.SYNCHRONOUS).endsUs(star(EAGER))).containsExactly(17, 17);
        assertThat(lateReceiver(Event.BUFFERED).endsUs(star())).containsExactly(0, 17);
    }

    @Test
    void aHandshakeCostsOnlyItsReplyIfTheRequestIsThereAlready() {
        assertThat(lateReceiver(0).endsUs(star("mpi.handshake=true"))).containsExactly(10 + 2 + 7, 19);
        var together = new Program(2).send(1, 0, 5000).rank(1).receive(0, 0);
        assertThat(together.endsUs(star("mpi.handshake=true"))).containsExactly(2 + 2 + 7, 11);
    }

    @Test
    void overheadsOccupyTheRanks() {
        // Sends leave at 3 and 6 and arrive at 6 and 9. The receiver is busy from 6 to 10, and from 10 to 14.
        var program = new Program(2)
                .send(1, 0, 1000)
                .send(1, 0, 1000)
                .rank(1)
                .receive(0, 0)
                .receive(0, 0);
        assertThat(program.endsUs(star(EAGER, "mpi.send_overhead=3 us", "mpi.receive_overhead=4 us")))
                .containsExactly(6, 14);
    }

    @Test
    void messagesMatchInOrderWithinATag() {
        // The tag 2 message (1 us) is taken first, then the two of tag 1 in their order: 4 us, compute, 8 us.
        var program = new Program(2)
                .isend(1, 1, 4000, 0)
                .isend(1, 1, 8000, 1)
                .isend(1, 2, 1000, 2)
                .await(0);
        program.rank(1).receive(0, 2).receive(0, 1).compute(100).receive(0, 1);
        assertThat(program.endsUs(star())).containsExactly(3 + 6, 3 + 6 + 100 + 10);
    }

    @Test
    void longQueuesKeepThatOrder() {
        // Receives are posted in reverse order of source, and each waits on the first of its source's two messages.
        int senders = 40;
        var program = new Program(senders + 1);
        for (int source = senders; source > 0; source--) {
            program.rank(source).isend(0, 0, 1000, 0).isend(0, 0, 50_000, 1);
            program.rank(0).compute(source == senders ? 1 : 0).ireceive(source, 0, source);
        }
        JobResult job = program.awaitAll().replay(star()).job();
        assertThat(job.p2pBytes()).isEqualTo(senders * 1000L);
        assertThat(us(job.timeS())).containsExactly(1 + senders + 2);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 0"})
    void longQueuesMatchByTagAndByWildcard(double senderUs, double receiverUs) {
        // Only what is matched moves, and the message with tag t has t + 1 bytes.
        var program = new Program(2).compute(senderUs);
        for (int tag = 0; tag < 400; tag++) {
            program.isend(1, tag, tag + 1, tag);
        }
        program.rank(1).compute(receiverUs);
        for (int i = 0; i < 100; i++) {
            program.ireceive(0, 399 - i, i);
        }
        for (int i = 0; i < 100; i++) {
            program.ireceive(Event.ANY, 299 - i, 100 + i);
        }
        for (int i = 0; i < 50; i++) {
            program.ireceive(0, Event.ANY, 200 + i);
        }
        assertThat(program.awaitAll().replay(star()).job().p2pBytes()).isEqualTo((201 + 400) * 100 + (1 + 50) * 25);
    }

    /** Only what is matched moves. Each sender has a body of 1,000 bytes for a named receive, and then two heads. */
    @ParameterizedTest
    @CsvSource({"0, 1, 2", "1, 0, 2", "0, 1, -1", "1, 0, -1"})
    void inLongQueuesWildcardsPassOverWhatNamedReceivesNeed(double senderUs, double receiverUs, int tag) {
        int senders = 60;
        var program = new Program(senders + 1).compute(receiverUs);
        for (int i = 0; i < senders; i++) {
            program.ireceive(Event.ANY, tag, i);
        }
        for (int source = senders; source > 0; source--) {
            program.ireceive(source, 1, senders + source);
        }
        program.awaitAll();
        for (int rank = 1; rank <= senders; rank++) {
            program.rank(rank).compute(senderUs).isend(0, 1, 1000, 0);
            program.isend(0, 2, rank, 1).isend(0, 2, 100L * rank, 2);
        }

        JobResult job = program.replay(star()).job();

        // The wildcards take both heads of the first thirty.
        assertThat(job.p2pBytes()).isEqualTo(senders * 1000L + 101 * (30 * 31 / 2));
    }

    @Test
    void communicatorsKeepMessagesApart() {
        var program = new Program(2);
        int other = program.communicator(1, 0);
        program.on(other).isend(1, 0, 9000, 0).send(1, 0, 1000).rank(1).receive(0, 0);
        ReplayResult result = program.replay(star());
        assertThat(result.job().p2pBytes()).isEqualTo(1000);
        assertThat(result.notes()).anyMatch(note -> note.kind() == Note.Kind.SKIPPED && note.count() == 1);
    }

    @Test
    void aWildcardLeavesWhatANamedReceiveNeeds() {
        var program = new Program(3).receive(Event.ANY, 0).receive(1, 0);
        program.rank(1).send(0, 0, 1000).rank(2).compute(20).send(0, 0, 1000);
        ReplayResult result = program.replay(star());
        assertThat(us(result.job().ranks().totalS())).containsExactly(26, 26, 23);
        assertThat(result.notes()).anyMatch(note -> note.kind() == Note.Kind.ESTIMATED && note.count() == 1);
    }

    @Test
    void aProbeWaitsForTheMessageAndLeavesIt() {
        var program = new Program(2).compute(5).send(1, 0, 1000);
        program.rank(1)
                .add(EventKind.PROBE, Operation.BARRIER, 0, 0, 0, Event.NONE)
                .compute(1)
                .receive(0, 0);
        assertThat(program.endsUs(star(EAGER))).containsExactly(5, 5 + 3 + 1);
    }

    @Test
    void aProbeOfARendezvousWaitsForItsRequest() {
        // The request is there at 5 + 2, the receive is posted 10 later, and the reply and the data take 2 and 3.
        var program = new Program(2).compute(5).send(1, 0, 1000);
        program.rank(1)
                .add(EventKind.PROBE, Operation.BARRIER, 0, 0, 0, Event.NONE)
                .compute(10)
                .receive(0, 0);
        assertThat(program.endsUs(star("mpi.handshake=true"))).containsOnly(5 + 2 + 10 + 2 + 3);
    }

    @Test
    void oneWaitallCountsItsLatestSenderAsWaiting() {
        // The first message takes until 12; the second is sent at 8 and shares the link, so both end by 13.
        var program = new Program(3)
                .ireceive(1, 0, 0)
                .ireceive(2, 0, 1)
                .await(0)
                .flagged(Event.CONTINUES)
                .await(1);
        program.rank(1).send(0, 0, 10_000).rank(2).compute(8).send(0, 0, 1000);
        JobResult.RankTimes times = program.replay(star()).job().ranks();
        assertThat(us(times.waitS()[0], times.networkS()[0])).containsExactly(8, 5);
    }

    @Test
    void aGetPaysForItsRequest() {
        var program = new Program(2).add(EventKind.PUT, Operation.BARRIER, 1, 0, 1000, Event.NONE);
        JobResult job = program.add(EventKind.GET, Operation.BARRIER, 1, 0, 2000, Event.NONE)
                .replay(star())
                .job();
        assertThat(us(job.timeS())).containsExactly((2 + 1) + (2 + 2 + 2));
        assertThat(job.rmaBytes()).isEqualTo(3000);
        assertThat(job.p2pMessages()).isZero();
    }

    @Test
    void aDeadlockNamesTheRanksAndWhatEachWaitsFor() {
        var program = new Program(3)
                .send(1, 7, 100)
                .receive(1, 7)
                .rank(1)
                .send(0, 7, 100)
                .receive(0, 7);
        assertThatThrownBy(() -> program.replay(star()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("2 of 3 ranks are stuck (0-1)")
                .hasMessageContaining(
                        "rank 0, in send (its event 1), waits for rank 1 to receive its 100 bytes with tag 7")
                .hasMessageContaining("mpi.eager_limit");
    }
}
