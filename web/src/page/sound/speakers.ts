// Plays what the engine says is heard, through Web Audio.

import type { Heard, Voice } from "../../protocol.ts";
import type { Engine } from "../engine.ts";
import { attempt } from "../messages.ts";

const mostVoices = 32;
const muffledHertz = 700;

/** A change of a level takes about this long, so that it does not click. */
const smoothingSeconds = 0.03;

/** A loop fades when the engine has not named it for this long, as in a hidden tab. */
const loopPatienceSeconds = 1;

interface Playing {
  source: AudioBufferSourceNode;
  gain: GainNode;
  panner: StereoPannerNode;
}

export class Speakers {
  private readonly context = new AudioContext();
  private readonly clearHertz = 0.45 * this.context.sampleRate;
  private readonly lowPass = new BiquadFilterNode(this.context, { frequency: this.clearHertz, Q: -3 });
  private readonly master = new GainNode(this.context, { gain: 0 });
  private readonly clips = new Map<number, Promise<AudioBuffer>>();
  private readonly loops = new Map<number, Playing>();
  private voices = 0;

  /** Browsers allow this only after a click or a key. */
  constructor(private readonly engine: Engine) {
    // The limiter turns a crowd of sounds down before they would clip.
    const limiter = new DynamicsCompressorNode(this.context, { threshold: -4, knee: 0, ratio: 20, attack: 0 });
    this.lowPass.connect(this.master).connect(limiter).connect(this.context.destination);
  }

  /** Takes a volume from 0 to 100. Call it on a click or a key, which also lets a suspended context run. */
  setVolume(volume: number): void {
    this.master.gain.setTargetAtTime((volume / 100) ** 2, this.context.currentTime, smoothingSeconds);
    // A computer with no audio device refuses, and the page stays silent.
    (volume > 0 ? this.context.resume() : this.context.suspend()).catch(() => undefined);
  }

  play({ isMuffled, cues, loops }: Heard): void {
    if (this.context.state !== "running") {
      return;
    }
    const hertz = isMuffled ? muffledHertz : this.clearHertz;
    this.lowPass.frequency.setTargetAtTime(hertz, this.context.currentTime, smoothingSeconds);
    for (const cue of cues.slice(0, mostVoices - this.voices)) {
      const { source, panner } = this.start(cue, false);
      ++this.voices;
      source.onended = (): void => {
        --this.voices;
        panner.disconnect();
      };
    }
    for (const loop of loops) {
      this.adjust(loop);
    }
  }

  private adjust(loop: Voice): void {
    const playing = this.loops.get(loop.clip) ?? this.start({ ...loop, gain: 0 }, true);
    this.loops.set(loop.clip, playing);
    const now = this.context.currentTime;
    playing.panner.pan.setTargetAtTime(loop.pan, now, smoothingSeconds);
    playing.gain.gain
      .cancelScheduledValues(now)
      .setTargetAtTime(loop.gain, now, smoothingSeconds)
      .setTargetAtTime(0, now + loopPatienceSeconds, 10 * smoothingSeconds);
  }

  private start(voice: Voice, loop: boolean): Playing {
    const source = new AudioBufferSourceNode(this.context, { playbackRate: voice.pitch, loop });
    const gain = new GainNode(this.context, { gain: voice.gain });
    const panner = new StereoPannerNode(this.context, { pan: voice.pan });
    source.connect(gain).connect(panner).connect(this.lowPass);
    attempt(
      this.clip(voice.clip).then((buffer) => {
        source.buffer = buffer;
        source.start();
      }),
    );
    return { source, gain, panner };
  }

  /** The engine synthesises a clip when it is first heard. */
  private clip(clip: number): Promise<AudioBuffer> {
    const buffer = this.clips.get(clip) ?? this.engine.request("soundClip", { clip }).then(decode);
    this.clips.set(clip, buffer);
    return buffer;
  }
}

function decode({ rate, samples }: { rate: number; samples: string }): AudioBuffer {
  const bytes = atob(samples.replaceAll("-", "+").replaceAll("_", "/"));
  const buffer = new AudioBuffer({ length: bytes.length / 2, sampleRate: rate });
  const channel = buffer.getChannelData(0);
  for (let index = 0; index < channel.length; ++index) {
    channel[index] = ((bytes.charCodeAt(2 * index) << 16) | (bytes.charCodeAt(2 * index + 1) << 24)) / 2 ** 31;
  }
  return buffer;
}
