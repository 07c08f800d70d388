<!-- @component Stands in for a view that needs the rows, while a project's data is missing or has changed. -->
<script lang="ts">
  import FileQuestionMark from '@lucide/svelte/icons/file-question-mark';
  import EmptyState from './EmptyState.svelte';

  /** `subject` is what cannot be shown, such as "The rows". */
  const { subject }: { subject: string } = $props();
</script>

<EmptyState
  icon={FileQuestionMark}
  title="The rows are not at hand"
  message="{subject} can be shown again once the data is located, or the new data is used."
/>
