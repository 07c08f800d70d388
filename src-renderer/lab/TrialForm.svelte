<script lang="ts">
  import { FAMILIES, FAMILY_NAMES } from '$shared/lab/families';
  import { MOST_NOISE, REPEATS, SAMPLE_SIZES } from '$shared/lab/lab';
  import { TRUTH_NAMES, TRUTHS } from '$shared/lab/truths';
  import Section from '../components/Section.svelte';
  import Segmented from '../components/Segmented.svelte';
  import { app } from '../store.svelte';
  import Choice from './Choice.svelte';
  import { choices } from './choices.svelte';
  import Slider from './Slider.svelte';

  const ALL = -1;
  const NOISES = Array.from({ length: 10 * MOST_NOISE + 1 }, (_, tenths) => tenths / 10);

  const family = $derived(FAMILIES[choices.family]);
  const predictors = $derived(app.plannedStudy?.predictors ?? []);
</script>

<Section title="Samples">
  <Segmented
    label="Samples of"
    options={[
      { value: 'simulated', label: 'A known function' },
      { value: 'table', label: 'The open table' },
    ]}
    bind:value={choices.kind}
  />
  {#if choices.kind === 'simulated'}
    <Choice
      label="Function"
      options={TRUTH_NAMES.map((value) => ({ value, label: TRUTHS[value].label }))}
      value={choices.truth}
      onchange={(truth) => (choices.truth = truth)}
    />
    <Slider
      label="Noise"
      help="Its standard deviation. The functions run from −1 to 1."
      values={NOISES}
      value={choices.noise}
      onchange={(noise) => (choices.noise = noise)}
    />
    <Choice
      label="Values of x"
      options={[
        { value: 'even', label: 'Evenly spaced' },
        { value: 'random', label: 'Drawn anew' },
      ] as const}
      value={choices.spacing}
      onchange={(spacing) => (choices.spacing = spacing)}
    />
  {:else if choices.resampling}
    <Choice
      label="Predictor"
      help={family.oneColumn ? `${family.label} is fitted to one column here.` : undefined}
      options={[
        { value: ALL, label: 'All the predictors', disabled: family.oneColumn },
        ...choices.ordered.map(({ name, place }) => ({ value: place, label: name })),
      ]}
      value={choices.resampling.column ?? ALL}
      onchange={(place) => (choices.column = predictors[place])}
    />
    {#if choices.classes.length > 0}
      <Choice
        label="Class"
        help="It counts as 1, and the rest as 0."
        options={choices.classes.map((label, value) => ({ value, label }))}
        value={choices.resampling.positive}
        onchange={(code) => (choices.positive = choices.classes[code])}
      />
    {/if}
  {/if}
  <Slider label="Sample size" values={SAMPLE_SIZES} value={choices.rows} onchange={(rows) => (choices.rows = rows)} />
  <Choice
    label="Repeats"
    help="More samples give steadier figures, and take longer."
    options={REPEATS.map((value) => ({ value, label: `${value} samples` }))}
    value={choices.repeats}
    onchange={(repeats) => (choices.repeats = repeats)}
  />
</Section>
<Section title="Model">
  <Choice
    label="Learner"
    options={FAMILY_NAMES.map((value) => ({ value, label: FAMILIES[value].label }))}
    value={choices.family}
    onchange={(name) => (choices.family = name)}
  />
  <Slider
    label={family.setting}
    help={family.help}
    values={family.values}
    value={choices.value}
    onchange={(value) => (choices.values[choices.family] = value)}
  />
</Section>
