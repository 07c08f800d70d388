/** The latest request for the manual. Without an address, it is for the present screen's page. */
export const help = $state<{ request: { address?: string } | null }>({ request: null });

export async function openHelp(address?: string): Promise<void> {
  help.request = { address };
}
