/** Whether leaving the page would lose answers. It stands apart so that the frame need not load Use. */
export const answersAtRisk = $state({ unsaved: false, underWay: false });
